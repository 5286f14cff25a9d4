# Stop: a hook has no terminal, so it asks Claude Code to write the sequence that sets the title.
printf '%s\n' '{"terminalSequence": "\u001b]2;Claude is ready\u0007"}'
