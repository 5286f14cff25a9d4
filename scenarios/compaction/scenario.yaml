name: Context across compaction
description: A summary loses detail. Hooks steer it, keep it, and hand Claude the facts again afterwards.
project: project
standalone: true

files:
  PLAN.md: |
    - [ ] Add the orders table
    - [ ] Backfill it, in batches of 500

session:
  permission_mode: acceptEdits
  git: true

steps:
  - user: Work through PLAN.md
    caption: A long task, with its plan in a file. At startup these hooks add nothing, so they cost nothing.
  - claude: First, the table.
    tools:
      - Write: {file_path: "${PROJECT}/orders.sql", content: "create table orders (id integer primary key);\n"}
      - Edit: {file_path: "${PROJECT}/PLAN.md", old_string: "[ ] Add", new_string: "[x] Add"}
  - claude: The table is in. The backfill is next.

  - user: /compact
    summary: Claude is working on a database migration.
    caption: This summary has lost the plan. SessionStart fires again, and its hook restores what is left to do.
    expect:
      fired: [steer_summary.sh, restore_context.sh, save_summary.py]
      claude_told: [in batches of 500, orders.sql]
      claude_not_told: Add the orders table
      files:
        .claude/logs/summaries.md: {contains: a database migration}

  - user: Carry on
  - claude: Next is the backfill, in batches of 500.
    caption: Claude picks up where it was, from the files as they are now and not from memory.
