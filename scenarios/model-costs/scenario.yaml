name: What a model switch costs
description: A cheap switch just happens, a dear one shows its price first, and one outside the budget is refused.
project: project
standalone: true

session:
  model: claude-sonnet-5
  permission_mode: default

steps:
  - user: Why does the nightly job deadlock?
  - claude: I have read the scheduler and its logs, and the cause is not obvious.
    context_tokens: 240000
    caption: The conversation has grown to 240,000 tokens. It is cached, but only for this model.

  - user: /model opus
    answer: deny
    caption: A stronger model would have to read everything again. The hook puts a price on that, and we think better of it.
    expect: {person_told: costs about $1.20, not_fired: spend_wisely.sh}

  - user: /compact
    summary: The nightly job deadlocks. Two workers take the same locks, perhaps in different orders.
  - user: /model opus
    caption: After compacting, the same switch costs next to nothing, so nobody is asked.
    expect: {outcome: allowed, fired: spend_wisely.sh, person_not_told: costs about}

  - user: /model fable
    caption: The team has no budget for this model. The hook refuses, and names the one to use.
    expect: {outcome: blocked, by: price_the_switch.py, person_told: not in this team's budget}

  - user: Try again
  - claude: The workers take the two locks in opposite orders.
    caption: The new model has been told to leave routine work to a cheaper one.

expect:
  claude_told: You are the costly model
