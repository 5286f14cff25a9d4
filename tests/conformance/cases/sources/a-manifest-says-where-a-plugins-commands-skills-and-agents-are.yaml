description: A manifest's commands and agents replace the usual folders, and its skills add to them. An agent's name has
  its subfolder in it, and its permissionMode is ignored.
project: none
session:
  mode: print
  plugins: [pl, two]
files:
  pl/.claude-plugin/plugin.json:
    name: pl
    commands: ./more
    skills: [./one]
    agents: [./mine/n.md]
  pl/commands/usual.md: MK_USUAL
  pl/more/extra.md: MK_EXTRA
  pl/more/ops/x.md: MK_OPS
  pl/one/SKILL.md: |
    ---
    description: d
    ---
    MK_ONE
  pl/skills/kept/SKILL.md: |
    ---
    description: d
    name: alias
    ---
    MK_KEPT
  pl/agents/usual.md: |
    ---
    description: d
    name: usual
    ---
    A
  pl/mine/n.md: |
    ---
    description: d
    name: named
    permissionMode: acceptEdits
    ---
    A
  two/agents/sub/deep.md: |
    ---
    description: d
    name: deep
    ---
    A
steps:
- {user: '/pl:extra'}
- {claude: a}
- {user: '/pl:ops:x'}
- {claude: a}
- {user: '/pl:one'}
- {claude: a}
- {user: '/pl:alias'}
- {claude: a}
- {user: go}
- tools:
  - Skill: {skill: 'pl:usual'}
- tools:
  - Agent: {description: Delegate, prompt: task one, subagent_type: 'pl:usual', run_in_background: false}
    steps: []
- tools:
  - Agent: {description: Delegate, prompt: task two, subagent_type: 'pl:named', run_in_background: false}
    steps:
    - tools:
      - Bash: {command: touch x}
    - {claude: x}
- tools:
  - Agent: {description: Delegate, prompt: task three, subagent_type: 'two:sub:deep', run_in_background: false}
    steps:
    - {claude: x}
- {claude: ok}
