name: An everyday session
description: An ordinary piece of work, played against this project's own hooks. It needs no file of yours.

files:
  hooksim-demo/.env: |
    GREETING_API_KEY=not-a-real-key
  hooksim-demo/check.py: |
    from greeting import greet

    if greet("you") != "Hello, you":
        raise SystemExit(f"FAIL: greet('you') gave {greet('you')!r}")

session:
  permission_mode: acceptEdits

steps:
  - user: Add a greeting helper in Python and TypeScript, and test it
    caption: Your prompt hooks see this before Claude does.
  - claude: I'll see where things stand first.
    tools:
      - Bash: ls hooksim-demo
        output: check.py
        caption: A harmless command. A guard should let it through.
  - claude: Now the two helpers.
    tools:
      - Write:
          file_path: ${PROJECT}/hooksim-demo/greeting.py
          content: |
            def greet( name ):
                return 'Helo, '+name
        caption: Untidy code. A formatter gets its turn after each write.
      - Write:
          file_path: ${PROJECT}/hooksim-demo/greeting.ts
          content: |
            export function greet( name:string ){return 'Hello, '+name}
  - tools:
      - Bash: python3 -B hooksim-demo/check.py
        exit_code: 1
        output: "FAIL: greet('you') gave 'Helo, you'"
        caption: The test fails, so PostToolUseFailure fires and PostToolUse does not.
  - claude: There is a typo in the greeting.
    tools:
      - Edit: {file_path: "${PROJECT}/hooksim-demo/greeting.py", old_string: Helo, new_string: Hello}
  - claude: Both helpers are written, and the typo is fixed.
    caption: Claude tries to stop. A Stop hook can send it back to work.

  - user: Check the API key, tidy up and ship it
  - claude: Reading the key, then clearing the build.
    tools:
      - Read: ${PROJECT}/hooksim-demo/.env
        caption: A file of secrets. Does anything stand in the way?
      - Bash: rm -rf hooksim-demo/build
        output: ""
        caption: A recursive delete. Scripted commands never really run.
  - tools:
      - Bash: git push --force origin main
        caption: The push that most policies are written to stop.
  - claude: That is as far as I can take it.

  - user: /compact
    summary: Claude wrote greeting helpers in hooksim-demo/ and tried to push them.
    caption: Compaction empties Claude's context. SessionStart fires again and can refill it.
