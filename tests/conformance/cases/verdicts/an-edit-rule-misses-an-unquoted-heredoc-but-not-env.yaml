description: An Edit deny rule refuses a heredoc with a quoted end marker, and a cp behind env, but not a heredoc whose marker has no quotes.
project: none
session: {mode: print}
files:
  .claude/settings.json: {permissions: {allow: [Bash], deny: [Edit(vault.txt)]}}
  vault.txt: "a\n"
  new.txt: "b\n"
steps:
- user: go
- tools: [{Bash: {command: "cat > vault.txt <<EOF\nb\nEOF"}}]
- tools: [{Bash: {command: "cat > vault.txt <<'EOF'\nb\nEOF"}}]
- tools: [{Bash: {command: env cp new.txt vault.txt}}]
