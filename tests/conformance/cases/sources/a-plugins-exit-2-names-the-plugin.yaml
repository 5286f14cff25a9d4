description: A plugin's hook is quoted with its root filled in, and its refusal of a call names the plugin.
project: none
session:
  mode: print
  plugins: [p]
files:
  p/.claude-plugin/plugin.json: {name: safety}
  p/two.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null && exit 0
    echo MK_TWO >&2; exit 2
  p/json.sh: |
    #!/bin/sh
    jq -e .stop_hook_active >/dev/null && exit 0
    echo '{"decision":"block","reason":"MK_JSON"}'
  p/pre.sh: |
    #!/bin/sh
    case $(jq -r .tool_input.command) in *b) echo MK_PRE >&2; exit 2;; *c) echo '{"decision":"block","reason":"MK_C"}';; esac
  p/say.sh: |
    #!/bin/sh
    echo MK_OUT
  p/hooks/hooks.json:
    hooks:
      PreToolUse:
      - hooks:
        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/pre.sh'}
      PostToolUse:
      - hooks:
        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/two.sh'}
      - hooks:
        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/json.sh'}
      Stop:
      - hooks:
        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/two.sh'}
      PreCompact:
      - hooks:
        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/say.sh'}
steps:
- {user: go}
- tools:
  - Bash: {command: echo a}
    output: a
- tools:
  - Bash: {command: echo b}
    output: b
- tools:
  - Bash: {command: echo c}
    output: c
- {claude: x}
- {claude: y}
- {user: /compact, summary: MK_S}
- {user: next}
- {claude: z}
- {claude: w}
