# Stop: has Claude Code set the window's title, since a hook has no terminal.
printf '%s\n' '{"terminalSequence": "\u001b]2;Claude is ready\u0007"}'
