description: An agent with `memory` has Read, Write and Edit whatever its tools, and its memory's folder needs no prompt.
  An agent's own plan mode has no classifier.
project: none
session: {mode: print}
files:
  a.txt: a
  .claude/agents/mem.md: |
    ---
    description: d
    name: mem
    memory: project
    tools: Grep
    ---
    You remember.
  .claude/agents/planner.md: |
    ---
    description: d
    name: planner
    permissionMode: plan
    ---
    You plan.
steps:
- {user: go}
- tools:
  - Agent: {description: Delegate, prompt: task one, subagent_type: mem, run_in_background: false}
    steps:
    - tools:
      - Write: {file_path: '${PROJECT}/.claude/agent-memory/mem/MEMORY.md', content: x}
    - tools:
      - Write: {file_path: '${PROJECT}/other.md', content: x}
    - tools:
      - Read: {file_path: '${PROJECT}/a.txt'}
    - {claude: x}
- tools:
  - Write: {file_path: '${PROJECT}/.claude/agent-memory/mem/more.md', content: x}
- tools:
  - Write: {file_path: '${PROJECT}/.claude/agent-memory-local/mem/more.md', content: x}
- tools:
  - Agent: {description: Delegate, prompt: task two, subagent_type: planner, run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch x}
    - {claude: x}
- {claude: ok}
