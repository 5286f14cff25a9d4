description: ConfigChange with source skills also fires for an agent's file, and for any other Markdown file of a skill's,
  but for nothing else there.
project: none
session: {mode: print}
files:
  .claude/skills/o/SKILL.md: |
    ---
    description: d
    ---
    MK_O
  .claude/agents/k.md: |
    ---
    description: d
    name: k
    ---
    You are known.
steps:
- {user: go}
- {claude: a}
- write:
    .claude/agents/n.md: |
      ---
      description: d
      name: n
      ---
      You are new.
- {user: one}
- tools:
  - Agent: {description: Delegate, prompt: subtask, subagent_type: n, run_in_background: false}
    steps:
    - {claude: y}
- {claude: b}
- write: {.claude/skills/o/notes.txt: x}
- write: {.claude/skills/o/ref.md: x}
- {user: two}
- {claude: b}
