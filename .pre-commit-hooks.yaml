- id: hooksim-check
  name: Check Claude Code's hooks
  description: Finds mistakes in the project's shared hooks and permission rules. It runs no hook.
  entry: hooksim check --setting-sources project
  language: python
  files: (^|/)(\.claude/|\.claude-plugin/|\.mcp\.json$|hooks/)
  pass_filenames: false

- id: hooksim-test
  name: Test Claude Code's hooks
  description: Plays the scenarios in .claude/scenarios, with the hooks contained.
  entry: hooksim test
  language: python
  files: (^|/)(\.claude/|\.claude-plugin/|\.mcp\.json$|hooks/)
  pass_filenames: false
