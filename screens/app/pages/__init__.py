"""What the panes say, as Rich renderables. Styles are the tones that `theme` names."""
