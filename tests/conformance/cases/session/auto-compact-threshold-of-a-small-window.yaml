description: With a window of 200,000 tokens, automatic compaction starts at about 167,000.
project: none
session:
  mode: print
  model: claude-sonnet-4-6
steps:
- user: one
- claude: ok
  context_tokens: 166000
- user: two
- claude: ok
  context_tokens: 168000
- user: three
- claude: ok
