"""The app. `model` is the debugger without a screen, `pages` words it, and `widgets` and `views` show it."""
