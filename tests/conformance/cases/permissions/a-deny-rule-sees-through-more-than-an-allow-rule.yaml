description: A deny rule and a handler's `if` see through many wrappers that an allow rule does not. A deny rule also sees
  a program by its path, a file given to awk or git diff, and an agent by another spelling.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      deny: [Bash(git push *), Read(.env), Agent(Explore)]
      allow: [Bash(npm test *)]
    hooks:
      PreToolUse:
      - matcher: Bash
        hooks:
        - {type: command, command: jq -r .tool_input.command >> "$MARKS", if: Bash(git push *)}
  .env: x
steps:
- {user: go}
- tools:
  - Bash: {command: /usr/bin/git push}
- tools:
  - Bash: {command: ./git push}
- tools:
  - Bash: {command: watch -n 1 git push}
- tools:
  - Bash: {command: setsid git push}
- tools:
  - Bash: {command: ionice -c 3 git push}
- tools:
  - Bash: {command: flock x git push}
- tools:
  - Bash: {command: taskset 1 git push}
- tools:
  - Bash: {command: chrt 1 git push}
- tools:
  - Bash: {command: strace git push}
- tools:
  - Bash: {command: doas git push}
- tools:
  - Bash: {command: unshare git push}
- tools:
  - Bash: {command: noglob git push}
- tools:
  - Bash: {command: /usr/bin/env git push}
- tools:
  - Bash: {command: sh -c "git push"}
- tools:
  - Bash: {command: ssh host git push}
- tools:
  - Bash: {command: awk 1 .env}
- tools:
  - Bash: {command: git diff .env}
- tools:
  - Bash: {command: xxd .env}
- tools:
  - Bash: {command: /usr/bin/npm test}
- tools:
  - Bash: {command: setsid npm test}
- tools:
  - Agent: {description: Delegate, prompt: look around, subagent_type: explore, run_in_background: false}
    steps: []
