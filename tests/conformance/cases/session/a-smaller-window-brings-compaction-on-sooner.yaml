description: 'With autoCompactWindow, compaction starts 33,000 tokens below it. autoCompactEnabled: false stops it.'
project: none
session: {mode: print}
files:
  .claude/settings.json: {autoCompactWindow: 150000}
steps:
- {user: go}
- {claude: a, context_tokens: 116000}
- {user: two}
- {claude: b, context_tokens: 118000}
- {user: three}
- {claude: c}
- write:
    .claude/settings.local.json: {autoCompactEnabled: false}
- {user: four}
- {claude: d, context_tokens: 118000}
- {user: five}
- {claude: e}
