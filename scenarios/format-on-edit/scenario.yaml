name: Format on edit
description: Each file is formatted as it is written, and Claude hears at once of one that no longer parses.
project: project
standalone: true

session:
  permission_mode: acceptEdits

steps:
  - user: Add a rate limit, with its numbers in a JSON file
    caption: Style is a poor use of a prompt and of a review. A hook applies it every time.
  - claude: First the numbers.
    tools:
      - Write: {file_path: "${PROJECT}/rate_limits.json", content: '{"per_minute":60,"burst":10}'}
        caption: Claude writes one cramped line. The formatter lays it out, and Claude is told that the file changed.
        expect:
          fired: format_file.py
          files:
            rate_limits.json: |
              {
                "per_minute": 60,
                "burst": 10
              }
  - claude: Now the check itself.
    tools:
      - Write:
          file_path: ${PROJECT}/rate_limit.py
          content: |
            def is_allowed(calls, limit)
                return calls < limit
    caption: This one lacks a colon. When the reply's edits are done, a second hook parses them and tells Claude.
    expect: {claude_told: rate_limit.py does not parse at line 1, person_not_told: does not parse}
  - claude: I left out a colon.
    tools:
      - Edit: {file_path: "${PROJECT}/rate_limit.py", old_string: "limit)\n", new_string: "limit):\n"}
    caption: It is mended before any test has run, and before you have seen it. With nothing to say, the hook is silent.
    expect: {fired: check_syntax.py, claude_not_told: does not parse}
  - claude: The rate limit is in place.
