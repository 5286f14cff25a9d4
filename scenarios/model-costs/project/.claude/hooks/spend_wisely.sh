# PostModelSwitch: plain text on stdout reaches the new model with the next request.
printf 'You are the costly model. Hand searches and routine edits to a subagent on haiku.\n'
