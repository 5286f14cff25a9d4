name: Titles and desktop notifications
description: The window's title says what Claude is doing, and the desktop says when it needs you. Watch your own.
project: project
standalone: true

session:
  permission_mode: default
  env: {CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1"}

steps:
  - user: Add an editor task for the release notes
    caption: Look at this window's title. With several sessions open, it shows which is busy.
    expect: {person_told: ": working", claude_not_told: ": working"}
  - tools:
      - Bash: touch .vscode/tasks.json   # a protected folder, so no allow rule spares the prompt
        output: ""
        wait: 30
        caption: Claude needs permission, and we have looked away. After six seconds the desktop says so.
  - claude: The file is there.
    expect: {person_told: ": done"}
  - wait: 65
    caption: A minute goes by with no reply from us, and there is a nudge.
    expect: {person_told: waiting for your input}

  - user: Have a teammate draft the notes
  - tools:
      - Agent: {description: Draft the notes, prompt: Draft the release notes, name: writer}
        steps:
          - claude: The draft is ready.
            caption: A teammate works in the background. We hear when it runs out of work.
            expect: {person_told: writer is free}
  - claude: The writer is on it.
  - claude: The writer has finished.

  - user: Publish them
  - api_error: rate_limit
    caption: An API error ends the turn, and Stop does not fire. Without a StopFailure hook, we would wait for nothing.
    expect: {person_told: [": failed", "stopped on an error, rate_limit"]}
  - notify: quota_auto_resume_stale
    caption: Later, the limit resets.
    expect: {person_told: usage limit has reset}

  - user: Add a launch configuration too
  - tools:
      - Bash: touch .vscode/launch.json
        answer: deny
    caption: Saying no does not fire Stop either. It fires Interrupt, which keeps the title honest.
    expect: {person_told: ": interrupted"}

expect:
  person_told: needs your permission
