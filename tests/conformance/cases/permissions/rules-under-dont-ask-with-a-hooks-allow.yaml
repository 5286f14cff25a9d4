description: In dontAsk, a hook's allow against ask and deny rules, and rules for MCP tools, agents and skills.
project: none
session: {mode: print, permission_mode: dontAsk}
files:
  .claude/settings.json:
    permissions:
      allow: [mcp__t__*, Edit(src/**)]
      ask: [Bash(git *), Read(secret/**)]
      deny: [Edit(secret/**), 'WebFetch(domain:*.a.test)', Agent(Explore), Skill(s)]
    hooks:
      PreToolUse:
      - matcher: Bash|Read|Write
        hooks:
        - {type: command, command: ./al.sh}
  secret/k: k
  .claude/skills/s/SKILL.md: |-
    ---
    description: d
    ---
    MK_S
  al.sh: |
    #!/bin/sh
    cat >/dev/null
    echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'
    exit 0
steps:
- {user: go}
- tools:
  - Write: {file_path: '${PROJECT}/src/a.ts', content: x}
- tools:
  - Write: {file_path: '${PROJECT}/secret/a', content: x}
- tools:
  - Read: {file_path: '${PROJECT}/secret/k'}
- tools:
  - Bash: {command: git status --short}
    exit_code: 128
    output: 'fatal: not a git repository (or any of the parent directories): .git'
- tools:
  - Bash: {command: mkdir -p q && touch q/a}
- tools:
  - WebFetch: {url: 'https://x.a.test/', prompt: p}
- tools:
  - mcp__t__x: {}
    output: ok
- tools:
  - mcp__u__x: {}
    output: ok
- tools:
  - Agent: {description: Delegate, prompt: One, subagent_type: Explore, run_in_background: false}
    steps:
    - {claude: r}
- tools:
  - Skill: {skill: s}
- {claude: x}
