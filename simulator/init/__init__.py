"""`hooksim init`: a project's first scenarios, or a bundled policy to adopt."""
