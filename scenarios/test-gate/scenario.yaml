name: A Stop gate on tests
description: Claude cannot call the work done while the tests fail, and the gate cannot loop.
project: project
standalone: true

files:
  prices.py: |
    def total(prices):
        return sum(prices)
  run-tests: |
    #!/bin/sh
    exec python3 -B -c '
    from prices import total
    if total([]) != 0:
        raise SystemExit("FAIL: an empty basket must cost 0")
    print("1 passed")'

session:
  permission_mode: acceptEdits
  git: true

steps:
  - user: What does total() do?
  - claude: It adds up the prices.
    caption: Nothing has changed, so the gate skips the tests. A question costs no time.
    expect: {outcome: allowed, fired: require_passing_tests.py}

  - user: Add a shipping fee of 5
  - tools:
      - Edit: {file_path: "${PROJECT}/prices.py", old_string: sum(prices), new_string: sum(prices) + 5}
  - claude: Done. Every order now includes shipping.
    caption: Claude says that it is done, and has run no test. The gate runs them, and sends back the failure.
    expect: {outcome: blocked, by: require_passing_tests.py, claude_told: an empty basket must cost 0}
  - claude: Let me see that failure.
    tools:
      - Bash: ./run-tests
        exit_code: 1
        output: "FAIL: an empty basket must cost 0"
        caption: A failed command fires PostToolUseFailure. That is the moment to say how this team treats a red test.
        expect: {claude_told: Do not skip or weaken a test}
  - tools:
      - Edit: {file_path: "${PROJECT}/prices.py", old_string: + 5, new_string: + (5 if prices else 0)}
  - claude: An empty basket ships nothing, so it costs nothing.
    caption: The tests pass, and the gate opens.
    expect: {outcome: allowed, person_not_told: still fail}

  - user: Make it a minimum charge of 5 instead
  - tools:
      - Edit: {file_path: "${PROJECT}/prices.py", old_string: sum(prices) + (5 if prices else 0), new_string: "max(sum(prices), 5)"}
  - claude: There is now a minimum charge.
    expect: blocked
  - claude: A minimum charge contradicts the empty-basket test. Which should win?
    caption: Sometimes Claude cannot fix it. The gate objects only once, and then tells you the truth.
    expect: {outcome: allowed, person_told: The tests still fail}
