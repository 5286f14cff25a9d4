"""What the app, the terminal reports and the exports all say of a trace, apart from how each lays it out."""
