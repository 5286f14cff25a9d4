name: An audit trail
description: One silent hook records what an unattended session did, what it was refused, and what changed around it.
project: project
standalone: true

files:
  CLAUDE.md: |
    Pin every dependency.
  requirements.txt: |
    rich==14.0.0
  service/README.md: |
    The service.
  .claude/commands/upgrade.md: |
    Upgrade $ARGUMENTS, and clear away what is no longer needed.

session:
  mode: print
  permission_mode: auto
  setup: maintenance

steps:
  - user: Is anything out of date?
    caption: This is a nightly job, with nobody watching, so we want a record. It has the launch and the instructions already.
  - claude: There is a newer release of rich.
    expect:
      files:
        .claude/logs/audit.jsonl: {contains: [Setup, SessionStart, CLAUDE.md]}

  - write:
      requirements.txt: |
        rich==14.1.0
    caption: Another program changes the dependencies. A FileChanged hook sees that, whoever did it.
    expect:
      files:
        .claude/logs/audit.jsonl: {contains: FileChanged}

  - user: /upgrade rich
    caption: The record names the skill that was used. It leaves out what was typed.
  - tools:
      - Bash: cd service
        output: ""
        caption: Each command is noted, and so is the change of folder.
  - tools:
      - Bash: rm -rf ~/old-releases
        classifier: Irreversible Local Destruction
        caption: Auto mode's classifier refuses this. PermissionDenied is the one event that says so, and why.
        expect:
          outcome: denied
          by: classifier
          files:
            .claude/logs/audit.jsonl: {contains: Irreversible Local Destruction}
  - claude: The upgrade is done. I was not allowed to delete the old releases.
    caption: Neither Claude nor we saw any of this. It is all in .claude/logs/audit.jsonl, which git ignores.

expect:
  files:
    .claude/logs/audit.jsonl: {contains: [UserPromptExpansion, CwdChanged, SessionEnd]}
