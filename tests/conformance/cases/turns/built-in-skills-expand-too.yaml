description: Claude Code's own skills fire UserPromptExpansion, and /review is a forked one. A command that only reports
  fires nothing.
project: none
session: {mode: print, git: true}
steps:
- {user: /context}
- {user: /cost}
- {user: /init}
- {claude: a}
- {user: /simplify src}
- {claude: b}
- {user: /review}
- {claude: c}
- {user: go}
- tools:
  - Skill: {skill: simplify}
- {claude: d}
