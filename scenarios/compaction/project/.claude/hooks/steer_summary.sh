# PreCompact: what this prints is added to the instructions for the summary.
printf 'Keep every decision with its reason, and the approaches that were tried and dropped.\n'
