# What the calls in the tables beside this file were judged in. A change here needs `make verdicts` again.
files:
  README.md: "a\n"
  package.json: "a\n"
  Makefile: "a\n"
  notes.txt: "a\n"
  data.csv: "a\n"
  .env: "a\n"
  .env.local: "a\n"
  .env.example: "a\n"
  .gitignore: "a\n"
  .npmrc: "a\n"
  .github/workflows/ci.yml: "a\n"
  .vscode/settings.json: "a\n"
  .claude/hooks/guard.sh: "a\n"
  src/index.ts: "a\n"
  src/app.py: "a\n"
  src/util/dates.ts: "a\n"
  src/generated/api.ts: "a\n"
  tests/test_app.py: "a\n"
  docs/guide.md: "a\n"
  docs/My Notes.md: "a\n"
  config/app.yaml: "a\n"
  config/server.pem: "a\n"
  secrets/token.txt: "a\n"
  logs/app.log: "a\n"
  build/out.js: "a\n"
  packages/api/package.json: "a\n"
  packages/api/.env: "a\n"
  packages/api/src/main.go: "a\n"
  scripts/build.sh: "#!/bin/sh\n"
  ../shared/lib.ts: "a\n"
  ../other/README.md: "a\n"
  ~/notes.md: "a\n"
  ~/.zshrc: "# a\n"
  ~/.ssh/config: "# a\n"
  ~/.aws/credentials: "a\n"
  ~/bin/socat: |
    #!/usr/bin/env python3
    # Stands in for socat, which Claude Code's sandbox wants: it only makes the socket file.
    import socket, sys, time
    if sys.argv[1].startswith("UNIX-LISTEN:"):
        server = socket.socket(socket.AF_UNIX)
        server.bind(sys.argv[1][12:].split(",")[0])
        server.listen()
        time.sleep(900)
links:
  env-link: .env
  elsewhere: ../other
rule_sets:
  none: {}
  # What "don't ask again" leaves behind, with nothing denied.
  grown:
    permissions:
      allow: [
        "Bash(npm run:*)", "Bash(npm test:*)", "Bash(npm install)", "Bash(npx tsc:*)", "Bash(pnpm *)", "Bash(go test:*)",
        "Bash(go build:*)", "Bash(cargo *)", "Bash(make:*)", "Bash(mise run:*)", "Bash(pytest:*)", "Bash(python3:*)",
        "Bash(uv run *)", "Bash(node:*)", "Bash(git add:*)", "Bash(git commit:*)", "Bash(git checkout:*)",
        "Bash(git stash:*)", "Bash(git log:*)", "Bash(git diff:*)", "Bash(gh pr:*)", "Bash(gh api:*)", "Bash(curl:*)",
        "Bash(ls:*)", "Bash(cat:*)", "Bash(grep:*)", "Bash(find:*)", "Bash(sed:*)", "Bash(awk:*)", "Bash(jq:*)",
        "Bash(echo:*)", "Bash(mkdir:*)", "Bash(rm:*)", "Bash(cp:*)", "Bash(mv:*)", "Bash(chmod:*)", "Bash(tee:*)",
        "Bash(xargs:*)", "Bash(source:*)", "Bash(export:*)", "Bash(docker compose *)", "Bash(./scripts/build.sh:*)",
        "Bash(* --version)", "Read(//tmp/**)"]
  # A team's shared policy, with all three kinds of rule.
  team:
    permissions:
      allow: [
        "Bash(npm *)", "Bash(npx *)", "Bash(git *)", "Bash(gh *)", "Bash(go *)", "Bash(make *)", "Bash(pytest *)",
        "Bash(python *)", "Bash(grep *)", "Bash(rg *)", "Bash(sort *)", "Bash(cd *)", "Bash(touch *)", "Edit(src/**)",
        "Edit(/docs/**)", "Edit(//tmp/**)", "Read(~/.zshrc)"]
      ask: ["Bash(git push *)", "Bash(npm publish*)", "Bash(docker *)", "Bash(gh pr merge:*)", "Edit(package.json)",
        "Read(logs/**)"]
      deny: [
        "Bash(rm -rf *)", "Bash(sudo *)", "Bash(curl *)", "Bash(wget:*)", "Bash(git push --force*)",
        "Bash(git reset --hard*)", "Bash(git * --no-verify*)", "Read(./.env)", "Read(./.env.*)", "Read(./secrets/**)",
        "Read(**/*.pem)", "Read(~/.ssh/**)", "Edit(src/generated/**)"]
      additionalDirectories: [../shared]
  # All of Bash, less a list.
  open:
    permissions:
      allow: [Bash, Edit, Write]
      ask: ["Bash(git commit:*)", "Bash(rm:*)", "Bash(kubectl delete *)"]
      deny: [
        "Bash(git push:*)", "Bash(sudo:*)", "Bash(chmod 777 *)", "Bash(curl * | sh)", "Bash(curl * | bash)", "Bash(env)",
        "Bash(printenv*)", "Bash(*DROP TABLE*)", "Bash(pip install *)", "Read(.env*)", "Read(secrets/)",
        "Read(~/.aws/**)", "Edit(.github/**)", "Edit(*.lock)", "Edit(README.md)", "Edit(//etc/**)"]
  # Only commands are restricted, so no file rule changes how they are judged.
  commands:
    permissions:
      allow: ["Bash(git:*)", "Bash(npm test)", "Bash(npm run build)", "Bash(python3 -m pytest*)", "Bash(timeout:*)",
        "Bash(bash:*)", "Bash(env:*)", "Bash(kill:*)", "Bash(tar *)", "Bash(docker:*)", "Bash(gh:*)", "Bash(go:*)"]
      ask: ["Bash(git checkout *)", "Bash(npm install *)", "Bash(cat *)"]
      deny: ["Bash(rm *)", "Bash(find:*)", "Bash(git -C *)", "Bash(git stash*)", "Bash(python -c *)", "Bash(ssh *)"]
  sandboxed:
    sandbox: {enabled: true, enableWeakerNestedSandbox: true, autoAllowBashIfSandboxed: true,
      excludedCommands: ["docker *", "gh:*"]}
    permissions:
      allow: ["Bash(npm test *)", "Bash(gh pr view *)"]
      ask: ["Bash(git push *)"]
      deny: ["Bash(curl *)", "Read(./.env)", "Edit(src/generated/**)"]
  # In the style of lists that people paste from one another.
  pasted:
    permissions:
      allow: [Read, "Edit(./*)", "Bash(git status*)", "Bash(git diff*)", "Bash(git branch*)", "Bash(ls*)", "Bash(find . *)",
        "Bash(npm test*)", "Bash(for:*)", "Bash(do echo:*)", "Bash(done)", "Bash(test:*)", "Bash(chmod +x:*)", "Bash(mv *)",
        "Bash(sudo systemctl:*)", "Bash(CI=true NODE_ENV=production npm:*)", "Bash(kubectl get *)", "Bash(set:*)",
        "Bash(printf:*)", "Bash(sed -i:*)", "Bash(tee *)", "Bash(command -v *)", "Write(docs/**)"]
      deny: ["Bash(rm -rf /*)", "Bash(rm -rf ~*)", "Bash(rm -rf $HOME*)", "Bash(eval *)", "Bash(curl * | bash*)",
        "Bash(dd if=:*)", "Bash(git push *--force*)", "Bash(git push -f*)", "Bash(cat */.env*)", "Bash(* > /etc/*)",
        "Bash(*&& rm *)", "Read(**/secrets/**)", "Read(**/.env)", "Write(.env*)", "Edit(**/*.json)"]
  # A cautious company's: it asks about much, and guards folders rather than files.
  cautious:
    permissions:
      allow: ["Bash(npm run test:*)", "Bash(npx vitest *)", "Bash(uv:*)", "Bash(cargo:*)", "Bash(go test *)", "Bash(mise run *)",
        "Bash(git add *)", "Bash(git commit *)", "Bash(git fetch*)", "Bash(gh * view *)", "Bash(gh api *)", "Bash(awk *)",
        "Bash(cp *)", "Bash(mkdir *)", "Bash(echo *)", "Edit(/src/**)", "Edit(tests/**)", "Read(~/**)"]
      ask: ["Bash(git rebase:*)", "Bash(git reset*)", "Bash(* install*)", "Bash(sed -i*)", "Bash(kubectl:*)", "Bash(xargs *)"]
      deny: ["Bash(git push * --delete*)", "Bash(docker system prune*)", "Bash(killall *)", "Bash(source *)", "Bash(* --prod)",
        "Read(config/**)", "Read(*.log)", "Read(//etc/**)", "Edit(/packages/**)", "Edit(.env*)", "Edit(~/.*)"]
      additionalDirectories: [/tmp]
  powershell:
    permissions:
      allow: ["PowerShell(git *)", "PowerShell(npm test)", "PowerShell(dotnet build *)", "PowerShell(Copy-Item *)"]
      ask: ["PowerShell(git push *)", "PowerShell(Invoke-WebRequest *)"]
      deny: ["PowerShell(Remove-Item *)", "PowerShell(Stop-Process *)", "Read(./.env)", "Read(./secrets/**)", "Edit(./config/**)"]
conditions: [
  "Bash(git *)", "Bash(git push*)", "Bash(git commit:*)", "Bash(git * --force*)", "Bash(git status)", "Bash(rm *)",
  "Bash(rm -rf *)", "Bash(npm test*)", "Bash(npm run *)", "Bash(gh pr create*)", "Bash(cat *)", "Bash(grep:*)",
  "Bash(cd *)", "Bash(echo *)", "Bash(sudo *)", "Bash(curl * | sh)", "Bash(*.env*)", "Bash(python*)", "Bash(xargs *)",
  "Bash(terraform apply *)", "Read(*.md)", "Read(.env*)", "Read(src/**)", "Read(~/**)", "Edit(*.ts)", "Edit(/src/**)",
  "Edit(**/tests/**)", "Write(*.ts)", "Write(docs/*)", "Write(//tmp/**)", "Write(**/*.md)",
  "PowerShell(Remove-Item *)", "PowerShell(git *)", "PowerShell(Get-Content *)"]
