name: Managed policy against project settings
description: The organisation's settings outrank the project's, and the project's outlast a careless local edit.
project: project
standalone: true

# What an administrator would install as managed-settings.json.
managed:
  permissions:
    deny: ["WebFetch(domain:pypi.org)"]
  hooks:
    PreToolUse:
      - matcher: WebSearch
        hooks:
          - type: command
            command: echo 'Search terms may not leave the company. Use the internal wiki.' >&2; exit 2

files:
  .claude/settings.local.json: {}

session:
  permission_mode: default

steps:
  - user: Find us a library for retries
    caption: There are two policies here. The project's approves research, and the organisation's limits it.
  - tools:
      - WebSearch: python retry library
        caption: Managed hooks go first. This one refuses, so the project's hook, which would approve, never runs.
        expect: {outcome: denied, by: internal wiki, not_fired: approve_research.py}
  - tools:
      - WebFetch: {url: "https://pypi.org/project/tenacity/", prompt: What does it do?}
        caption: Here the project's hook does run, and says allow. A managed deny rule still wins.
        expect: {outcome: denied, by: rule, fired: approve_research.py}
  - claude: Company policy rules out both. I'll need the internal wiki.

  - write:
      .claude/settings.local.json: {disableAllHooks: true}
    caption: Someone tries to switch the hooks off in their local settings. A ConfigChange hook refuses the edit.
    expect: {outcome: blocked, by: keep_hooks_on.py}

  - user: Try once more
  - tools:
      - WebFetch: {url: "https://pypi.org/project/tenacity/", prompt: What does it do?}
        caption: The project's hooks are still on. After a restart the edit would count, but never against managed ones.
        expect: {outcome: denied, fired: approve_research.py}
  - claude: It is still refused.
