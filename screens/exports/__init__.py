"""What leaves the terminal: a page or Markdown, for someone who has no hooksim."""
