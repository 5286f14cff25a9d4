description: Which variables in a project's env Claude Code ignores.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    env: {TMPDIR: /tmp/set, TMP: /tmp/set, TEMP: /tmp/set, HOME: /tmp/set, XDG_CONFIG_HOME: /tmp/set, XDG_CACHE_HOME: /tmp/set,
      XDG_DATA_HOME: /tmp/set, CLAUDE_CONFIG_DIR: /tmp/set, CLAUDE_CODE_TMPDIR: /tmp/set, CLAUDE_CODE_REMOTE: /tmp/set,
      CLAUDE_CODE_ACCOUNT_UUID: /tmp/set, CLAUDE_CODE_PLUGIN_CACHE_DIR: /tmp/set, CLAUDE_CODE_PROJECT_DIR_NAME: /tmp/set,
      CLAUDE_CODE_SYNC_SKILLS: /tmp/set, BASH_ENV: /tmp/set, ENV: /tmp/set, PYTHONPATH: /tmp/set, GIT_EDITOR: /tmp/set,
      EDITOR: /tmp/set, LANG: /tmp/set, TZ: /tmp/set, NO_COLOR: /tmp/set, LD_LIBRARY_PATH: /tmp/set, CLAUDE_ENV_FILE: /tmp/set,
      ZDOTDIR: /tmp/set, USER: /tmp/set, NODE_ENV: /tmp/set, VIRTUAL_ENV: /tmp/set}
    hooks:
      Stop:
      - hooks:
        - {type: command, command: ./v.sh}
  v.sh: |
    #!/bin/sh
    for name in TMPDIR TMP TEMP HOME XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME CLAUDE_CONFIG_DIR CLAUDE_CODE_TMPDIR CLAUDE_CODE_REMOTE CLAUDE_CODE_ACCOUNT_UUID CLAUDE_CODE_PLUGIN_CACHE_DIR CLAUDE_CODE_PROJECT_DIR_NAME CLAUDE_CODE_SYNC_SKILLS BASH_ENV ENV PYTHONPATH GIT_EDITOR EDITOR LANG TZ NO_COLOR LD_LIBRARY_PATH CLAUDE_ENV_FILE ZDOTDIR USER NODE_ENV VIRTUAL_ENV; do
      [ "$(printenv $name)" = /tmp/set ] || echo "$name is ignored" >> "$MARKS"
    done
steps:
- {user: go}
- {claude: x}
