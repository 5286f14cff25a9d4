"""All that a person sees: the command line, the app, reports and exports."""
