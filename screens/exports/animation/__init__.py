"""A trace as an animation: `storyboard` chooses the moments, `scene` draws them as a `Film`, and a writer saves it."""
