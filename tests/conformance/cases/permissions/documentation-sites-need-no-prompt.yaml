description: WebFetch needs no prompt for a well-known documentation site, though an ask rule still holds it. A subdomain
  does not count, nor the rest of a site of which one path does. The proxy leads nowhere, so each fetch fails.
project: none
session:
  mode: print
  env: {HTTPS_PROXY: 'http://127.0.0.1:1', NO_PROXY: '127.0.0.1,localhost'}
files:
  .claude/settings.json:
    permissions:
      ask: ['WebFetch(domain:react.dev)']
steps:
- {user: go}
- tools:
  - WebFetch: {url: 'https://docs.python.org/3/', prompt: Summarise}
    error: Unable to verify if domain docs.python.org is safe to fetch. This may be due to network restrictions or enterprise
      security policies blocking claude.ai.
- tools:
  - WebFetch: {url: 'https://github.com/anthropics/x', prompt: Summarise}
    error: Unable to verify if domain github.com is safe to fetch. This may be due to network restrictions or enterprise
      security policies blocking claude.ai.
- tools:
  - WebFetch: {url: 'https://github.com/other/x', prompt: Summarise}
- tools:
  - WebFetch: {url: 'https://x.docs.python.org/', prompt: Summarise}
- tools:
  - WebFetch: {url: 'https://react.dev/', prompt: Summarise}
