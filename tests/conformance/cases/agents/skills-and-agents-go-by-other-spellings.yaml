description: A skill also goes by its frontmatter's name, and the Skill tool drops a slash and spaces. An agent's type is
  matched without case, spaces, hyphens or underscores. Print mode has the agent claude, but no claude-code-guide.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    hooks:
      SubagentStart:
      - matcher: code-reviewer
        hooks:
        - {type: command, command: echo matched >> "$MARKS"}
  .claude/skills/named/SKILL.md: |
    ---
    description: d
    name: other
    ---
    MK_NAMED
  .claude/skills/plain/SKILL.md: |
    ---
    description: d
    ---
    MK_PLAIN
  .claude/skills/third/SKILL.md: |
    ---
    description: d
    ---
    MK_THIRD
  .claude/skills/fourth/SKILL.md: |
    ---
    description: d
    name: alias
    ---
    MK_FOURTH
  .claude/agents/r.md: |
    ---
    description: d
    name: code-reviewer
    ---
    You review.
steps:
- {user: /other MK_A}
- {claude: ok}
- {user: go}
- tools:
  - Skill: {skill: /plain}
- tools:
  - Skill: {skill: ' third '}
- tools:
  - Skill: {skill: alias}
- tools:
  - Skill: {skill: Plain}
- tools:
  - Agent: {description: Delegate, prompt: task one, subagent_type: Code Reviewer, run_in_background: false}
    steps:
    - {claude: x}
- tools:
  - Agent: {description: Delegate, prompt: task three, subagent_type: claude, run_in_background: false}
    steps:
    - {claude: x}
- tools:
  - Agent: {description: Delegate, prompt: task four, subagent_type: claude-code-guide, run_in_background: false}
    steps: []
- {claude: ok}
