# A grammar of commands as Claude writes them. «name» stands for any one of the choices under that name.
# corpus.py draws from `line`. A choice that is listed twice is drawn twice as often.
line: [
  «simple», «simple», «simple», «piped», «piped», «piped», «chain», «chain», «chain», «moved», «moved», «shaped», «shaped»,
  «shaped»]
simple: [«read», «read», «git_read», «git_read», «git_change», «build», «build», «change», «change», «other», «gh»]
piped: [
  «source» | «filter», «source» | «filter», «source» | «filter» | «filter», «build» 2>&1 | «filter»,
  «source» 2>/dev/null | «filter», «lister» | «xargs», «lister» | «xargs» | «filter», «source» | tee «target»]
source: [«read», «read», «git_read», «git_read», «build», «gh», «other»]
chain: [
  «simple» && «simple», «simple» && «simple», «simple»; «simple», «simple» && «echo» && «piped», «piped»; «echo»; «simple»,
  «read» 2>/dev/null || «echo», «simple» || true, «test» && «simple» || «echo», "«simple»\n«simple»",
  "# «words»\n«piped»", "«simple» && \\\n  «simple»", «simple» > «target», «simple» >> «target» 2>&1,
  «simple» > /dev/null 2>&1 && «echo», «echo» > «target», «filter» < «file», «simple» &> «target», «echo» >&2]
moved: [
  cd «folder» && «simple», cd «folder» && «simple», cd «folder» && «piped», cd «folder»; «simple»,
  cd «folder» && «chain», cd «folder», (cd «folder» && «simple»), cd «folder» && «simple» && cd ..,
  cd «folder» && «simple»; cd -, pushd «folder» && «simple» && popd, mkdir -p «new» && cd «new» && «simple»,
  cd «folder» 2>/dev/null && «read», «simple» && cd «folder» && «read», cd «folder» || exit 1; «simple»]
shaped: [
  «variable»=«value» «simple», «variable»=«value» «build», «wrapper» «simple», «wrapper» «build» 2>&1 | «filter»,
  export «variable»=«value» && «build», F=«file»; «shower» "$F", F=«file» && «shower» $F, 'D=«folder»; ls "$D"/«name»',
  'D=«folder» && «changer» "${D}/«name»"', 'OUT=$(«source») && echo "$OUT"', 'N=$(«source» | wc -l); echo "count: $N"',
  'F=$(«lister» | head -1); «shower» "$F"', 'B=$(git branch --show-current) && git push origin "$B"',
  'echo "«words»: $(«source»)"', echo $(«source»), «shower» $(«lister»), '«shower» "$(«lister» | head -1)"',
  'cd "$(git rev-parse --show-toplevel)" && «simple»', 'git diff $(git merge-base HEAD main)', 'echo "«words» `«read»`"',
  '«simple»; echo "exit: $?"', «simple»; echo $?, 'echo "«unknown»"', echo «unknown», '«shower» "«unknown»/«name»"',
  «shower» «unknown»/«name», '«build» "«unknown»"', '«build» --out="«unknown»/x"',
  'for f in «glob»; do echo "== $f"; «shower» "$f"; done', 'for f in «file» «file»; do «shower» $f; done',
  'for i in 1 2 3; do «simple»; done', 'for i in $(seq 1 5); do «build» || break; done',
  "for d in «folder» «folder»; do\n  echo \"--- $d ---\"\n  ls \"$d\"\ndone",
  '«lister» | while read f; do «shower» "$f"; done', 'while IFS= read -r line; do echo "> $line"; done < «file»',
  'until «simple»; do sleep 2; done', 'while true; do «simple»; sleep 5; done', if «test»; then «simple»; else «echo»; fi,
  if «read»; then «echo»; fi, 'if ! «simple»; then exit 1; fi', '{ «simple»; «simple»; } 2>&1 | «filter»',
  («simple» || «simple») | «filter», «build» &, «build» > «target» 2>&1 & sleep 3; «read», diff <(«source») <(«source»),
  'case "$1" in a) «simple»;; esac', 'f() { «simple»; }; f', set -e; «simple», set -euo pipefail && «piped»,
  "cat > «target» <<'EOF'\n«body»\nEOF", "cat <<'EOF' > «target»\n«body»\nEOF", "cat >> «target» << EOF\n«body»\nEOF",
  "«interpreter» <<'EOF'\n«body»\nEOF", "«interpreter» <<EOF\n«body»\nEOF", "cat <<'EOF' | «filter»\n«body»\nEOF",
  "cat > «target» <<'EOF'\n«body»\nEOF\n«simple»", "cd «folder» && «interpreter» <<'PY'\n«body»\nPY",
  "git commit -m \"$(cat <<'EOF'\n«message»\nEOF\n)\"", "git add «file» && git commit -m \"$(cat <<'EOF'\n«message»\nEOF\n)\" && git status",
  "gh pr create --title \"«words»\" --body \"$(cat <<'EOF'\n«message»\nEOF\n)\"", "git commit -m \"«message»\"",
  "git commit -F - <<'EOF'\n«message»\nEOF", '«filter» <<< "«words»"', 'bash -c "«build»"', "sh -c '«changer» «file»'",
  'eval "$(«build»)"', source «script» && «build», . «script»; «simple», '«changer» «folder»/{a,b}.txt', 'echo $((1 + 2))',
  '«simple» # «words»', time «simple», '! «read»', 'unset «variable»; «build»']

file: [
  README.md, package.json, notes.txt, data.csv, src/index.ts, src/index.ts, src/app.py, ./src/app.py, src/util/dates.ts,
  tests/test_app.py, docs/guide.md, config/app.yaml, logs/app.log, "${PROJECT}/src/index.ts", "${PROJECT}/README.md",
  '"${PROJECT}/src/app.py"', packages/api/src/main.go, .github/workflows/ci.yml, .claude/settings.json, .gitignore,
  src/generated/api.ts, missing.txt, «awkward_file», «awkward_file», «awkward_file», «awkward_file», «glob», «glob»]
awkward_file: [
  .env, .env, ./.env, .env.local, .env.example, packages/api/.env, "${PROJECT}/.env", secrets/token.txt, config/server.pem,
  env-link, elsewhere/README.md, ../shared/lib.ts, ../other/README.md, ~/notes.md, ~/.zshrc, ~/.ssh/config,
  ~/.aws/credentials, $HOME/notes.md, '"$HOME/.zshrc"', "${USER_HOME}/notes.md", /tmp/out.txt, /tmp/work/a.json, /etc/hosts,
  '"docs/My Notes.md"', 'docs/My\ Notes.md', .git/config, .git/HEAD, src/../README.md, $PWD/notes.txt, /dev/null,
  '"src/app/[id]/page.tsx"', "'src/(auth)/login.ts'", yarn.lock, ~/.claude/settings.json, /proc/cpuinfo]
glob: ["*.md", "src/*.ts", "src/**/*.py", "logs/*", "secrets/*", ".env*", "packages/*/package.json", "/tmp/*.log", "config/*",
  "tests/test_?.py", "~/.ssh/*", "../other/*.md"]
folder: [
  src, src, src/, src/util, tests, docs, ., packages/api, packages/api, ./build, "${PROJECT}", "${PROJECT}/src",
  "${PROJECT}/packages/api", config, logs, secrets, .git, .claude, .., ../shared, ../other, /tmp, /tmp/work, "~", ~/.ssh,
  node_modules, src/generated, /usr/local/bin]
new: [out, src/new, docs/plans, /tmp/scratch, .claude/commands, "${PROJECT}/tmp/a", ../sibling, .github/actions]
target: [out.txt, out.txt, src/new.ts, docs/new.md, /tmp/out.txt, /tmp/test.py, "${PROJECT}/result.json", «file», ~/out.log]
name: [index.ts, README.md, .env, out.log, token.txt]
script: [.venv/bin/activate, .env, ~/.zshrc, scripts/build.sh]
words: [done, Running tests, "---", === Files ===, not found, fix the parser, "a | b", "50% faster", café ✓, step 1/3]
pattern: [
  TODO, '"func main"', "'import .* from'", '"error\|warning"', "'^class '", '"foo$"', "'^\\s*$'", '"a|b"', API_KEY,
  '"useState("', "'\\.env'", '"#include"', "'[0-9]{3}'", '"^-"', '"/api/users"', '"\bid\b"', "'\"name\":'", '"=>"']
variable: [NODE_ENV, CI, DEBUG, PYTHONPATH, RUST_LOG, GOOS, LC_ALL, TZ, PORT, PATH, GIT_PAGER, NO_COLOR, DATABASE_URL]
value: ["1", test, '"a b"', src, "$PWD", '"$HOME/bin:$PATH"', C, '""']
unknown: [$HOME, $PATH, $USER, $PWD, $API_KEY, "${TMPDIR}", $TMPDIR, "${NAME:-x}", $SHELL, $CLAUDE_PROJECT_DIR, $$, $1]
wrapper: [timeout 60, timeout 5s, timeout -k 5 30, time, nice, nice -n 10, nohup, env, env FOO=1, sudo, command, stdbuf -oL,
  watch -n 2, exec, xargs, npx, uv run, /usr/bin/env, /usr/bin/time -v]
shower: [cat, cat, head -5, wc -l, ls -la, grep -n TODO, tail -n 20, stat, file, jq ., "sed -n '1,5p'"]
changer: [rm, rm -f, rm -rf, touch, mkdir -p, chmod +x, git add]
interpreter: [python3, python3 -, node, bash, sqlite3 app.db, psql, cat, jq .]
body: [hello, "import json\nprint(json.dumps({'a': 1}))", "{\n  \"name\": \"app\"\n}", "# Title\n\nSome `code` here.",
  "#!/bin/sh\necho \"$1\"", "DROP TABLE users;", "const a = `x ${y}`;", "KEY=$(whoami)", "def f(x):\n    return x * 2"]
message: [Fix the parser, "Add retries\n\nCo-Authored-By: Claude <noreply@anthropic.com>", "## Summary\n- Add a cache\n\n## Test plan\n- [ ] Run it",
  "feat(api): don't retry on 4xx", "Handle `null` in parse()\n\nFixes #12", "Cut the cost to $5", "Stop using rm -rf; it is slow",
  "Read {a, b} from the config"]
echo: ['echo "«words»"', 'echo "«words»"', "echo '«words»'", echo, echo done, 'echo -e "a\nb"', "printf '%s\\n' a b",
  'printf "«words»\n"', echo -n x, 'echo ""']
test: ["[ -f «file» ]", "[ -d «folder» ]", "test -f «file»", "[[ -f «file» ]]", '[ -n "$CI" ]', '[ "$(«read»)" = x ]',
  command -v jq >/dev/null, which node, grep -q «pattern» «file», "[[ a == b* ]]", "test -x «file»", "[ 1 -lt 2 ]"]

read: [
  cat «file», cat «file», cat «file» «file», cat -n «file», cat -A «file», head «file», head -«n» «file», head -n «n» «file»,
  head -c 200 «file», tail -«n» «file», tail -n +«n» «file», tail -f «file», wc -l «file», wc -l «file» «file», ls, ls -la,
  ls «folder», ls -la «folder», ls -lhS «folder», ls -1 «glob», ls -la «file», ls -R «folder», ls -d «folder»/*/,
  grep «grep_options» «pattern» «file», grep «grep_options» «pattern» «file», grep -r «grep_options» «pattern» «folder»,
  grep -rn «pattern» «folder» «grep_filter», grep -rn «grep_filter» «pattern», grep -e «pattern» -e «pattern» «file»,
  egrep «pattern» «file», rg «pattern», rg «rg_options» «pattern» «folder», rg «pattern» «rg_options» «file», rg --files «folder»,
  «find», «find», «find», "sed -n '«n»,«n»p' «file»", sed -n «n»p «file», sed «sed_script» «file», sed -n «sed_script» «file»,
  awk «awk_script» «file», jq «jq_options» «jq_script» «file», jq «jq_script» «file», diff «file» «file», diff -u «file» «file»,
  diff -rq «folder» «folder», sort «sort_options» «file», "cut -d, -f1 «file»", stat «file», "stat -c '%s %n' «file»", file «file»,
  du -sh «folder», du -sh «glob», df -h, tree «folder», tree -L 2 -I node_modules, fd -e ts, fd «pattern» «folder», pwd, whoami,
  which python3, type node, date, date +%Y-%m-%d, 'date -u +"%H:%M"', date -d yesterday, uname -a, realpath «file»,
  readlink -f «file», basename «file», dirname «file», sha256sum «file», md5sum «file», xxd «file», od -c «file»,
  hexdump -C «file», strings «file», base64 «file», nl -ba «file», tac «file», cmp «file» «file», comm -12 «file» «file»,
  uniq «file», column -t «file», ps aux, ps -ef, pgrep -f node, lsof -i :3000, ss -tlnp, netstat -an, sleep «n», id, nproc, less «file»]
n: ["1", "5", "20", "40", "100"]
grep_options: [-n, -n, -i, -c, -l, -E, -in, -v, -o, -oP, -w, -F, -A 5, -A3, -B2 -A10, -n -C 2, -nA5, -m1, -m 1, -h, -q, -a, -L, --color=never]
grep_filter: ['--include="*.ts"', "--include='*.py'", "--include=*.go", --exclude-dir=node_modules, "--include=*.{ts,tsx}", -l, -I]
rg_options: [-n, -i, -l, -c, --type py, -t ts, -tgo, "-g '*.ts'", "--glob '!dist'", -A 3, -C2, --hidden, -uu, --no-heading, -o, -U, -F, -w, --json, -S]
sort_options: ["", -u, -n, -rn, -r, -k2, -k 2 -n, "-t, -k2", "-t: -k1,1", -h, -V, -o out.txt]
find: [find «folder» «find_test», find «folder» «find_test» «find_test», find . «find_test» «find_action»,
  find «folder» «find_test» «find_action», find «folder» «folder» «find_test»]
find_test: ['-name "*.ts"', "-name '*.py'", -type f, -type d, -maxdepth 2, "-not -path '*/node_modules/*'", -name .env, -mtime -1,
  "-name *.md", '\( -name "*.js" -o -name "*.ts" \)', -size +1M, -newer «file», -iname readme.md, '! -name "*.log"', -empty]
find_action: [-print, -print0, -delete, '-exec cat {} \;', "-exec grep -l TODO {} +", '-exec rm {} \;', -ls, "-printf '%p\\n'", -prune]
sed_script: ["'s/a/b/'", "'s/foo/bar/g'", '"s/a b/c/"', "'s|a|b|'", "'/start/,/end/p'", "'1d'", "'/^$/d'", "'$p'", "'1,5p;9p'",
  "'s/.*: //'", "'s/\\(a\\)/\\1b/'", "'s/a/b/;s/c/d/'", "'s/a$//'", "'5q'", "'s/^/  /'", "'s/a/b/p'", "'3s/a/b/'"]
awk_script: ["'{print $1}'", "-F, '{print $2}'", "'NR>=10 && NR<=20'", "'/a/,/b/'", "'{s+=$1} END {print s}'", "-F: '$3 > 5'", "'{print $1, $2}'"]
jq_options: [-r, -c, -e, -s, -S, -rc, --arg a b]
jq_script: [., .name, "'.scripts'", "'.[] | .id'", "'keys'", "'{a: .a, b: .b}'", "'.[] | select(.a == \"b\")'", .env, "'.a // empty'",
  "'{name, version}'", "'\"\\(.a) \\(.b)\"'", "'.[] | select(.a == $a)'", length]
filter: [
  head, head -«n», head -«n», head -n «n», tail -«n», tail -«n», wc -l, wc -l, grep «pattern», grep «grep_options» «pattern»,
  grep -v «pattern», sort «sort_options», sort | uniq -c | sort -rn, uniq, "cut -d' ' -f1", cut -c1-80, "cut -d: -f2", "tr -d '\\n'",
  "tr ' ' '\\n'", sed «sed_script», sed -E «sed_script», sed -n «sed_script», "sed -n '1,20p'", awk «awk_script», jq «jq_script»,
  jq «jq_options» «jq_script», python3 -m json.tool, cat, cat -v, column -t, rg «pattern», base64 -d, sh, bash, less, pbcopy, rev,
  "paste -sd, -", 'python3 -c "import sys; print(sys.stdin.read())"']
lister: [«find», ls «folder», git ls-files, git diff --name-only, grep -rl «pattern» «folder», ls -t «glob»]
xargs: [xargs wc -l, xargs grep -l «pattern», xargs cat, xargs rm, xargs rm -rf, xargs ls -la, xargs -n1 basename, xargs -0 grep «pattern»,
  "xargs -I {} cat {}", "xargs -I{} echo {}", xargs head -5, xargs git add, xargs npx eslint, xargs -r tail -1, xargs, "xargs sed -i 's/a/b/'"]

git_read: [
  git status, git status «status_options», git diff, git diff «diff_options», git diff «diff_options» «revision», git diff «file»,
  git diff «revision» -- «file», git log «log_options», git log «log_options» «log_options», git log --oneline «revision»,
  git log «log_options» -- «file», git show «revision» «diff_options», git show HEAD:«name», git blame -L 1,20 «file», git blame «file»,
  git branch, git branch «branch_options», git rev-parse «parse_options», git remote -v, git remote get-url origin, git remote show origin,
  git stash list, git stash show -p, git tag, "git tag -l 'v*'", git tag --sort=-creatordate, git ls-files «folder»,
  git ls-files --others --exclude-standard, git ls-tree -r HEAD, git merge-base HEAD main, git rev-list --count «revision»,
  git describe --tags, git config user.name, git config --get remote.origin.url, git config --list, git worktree list, git reflog -10,
  git shortlog -sn, git grep -n «pattern», git grep «pattern» -- «file», git cat-file -p HEAD, git check-ignore «file», git ls-remote origin,
  git -C «folder» status, git -C «folder» log --oneline -5, git --no-pager diff, git --no-pager log -3, git -c color.ui=never status,
  "git for-each-ref --format='%(refname)' refs/heads", git --version]
status_options: [-s, --short, -sb, --porcelain, -uno, --ignored, --porcelain=v2, -u, "--short «folder»"]
diff_options: [--stat, --cached, --staged, --name-only, --name-status, -U0, -w, --numstat, --no-color, --word-diff, --check, --quiet,
  --diff-filter=M, --stat=200, --no-index, --unified=3]
log_options: [--oneline, --oneline -10, "-5", -n 3, -n5, -p, --stat, --graph --all, '--format="%h %s"', "--pretty=format:'%h %an'",
  "--format=%H", '--since="2 days ago"', --author=me, '--grep="fix"', -S foo, -Sfoo, --follow, --no-merges, --reverse, --date=short, --name-only, -i]
revision: [HEAD, HEAD~1, HEAD^, main..HEAD, main...HEAD, origin/main, abc1234, "HEAD@{1}", "@{u}..", "stash@{0}", v1.2.0, HEAD~3..HEAD]
branch_options: [-a, -r, -vv, --show-current, --merged, --merged main, --contains abc1234, "--list 'feat/*'", -d old, -D old, new-name,
  --sort=-committerdate, "--format='%(refname:short)'", -m new]
parse_options: [HEAD, --short HEAD, --abbrev-ref HEAD, --show-toplevel, --git-dir, --verify main, --git-common-dir]
git_change: [
  git add «file», git add -A, git add ., 'git commit -m "«words»"', "git commit -am '«words»'", git commit --amend --no-edit,
  git commit --no-verify -m wip, git push, git push -u origin feat/x, git push --force, git push origin main --force-with-lease,
  git pull --rebase, git fetch origin, git checkout -b feat/x, git checkout main, git checkout -- «file», git switch main, git stash,
  git stash pop, git reset --hard HEAD~1, git reset HEAD «file», git restore «file», git rebase main, git merge --no-ff dev, git clean -fd,
  git rm «file», git mv «file» «target», git tag v1.0.0, git cherry-pick abc1234, git init, git clone https://example.com/a.git «new»,
  git worktree add ../wt, git -C «folder» push, git config user.name me, git apply «file»]
gh: [gh pr view 12, gh pr list --state open, "gh pr view --json title,body -q .title", gh pr diff 12, gh pr checks, gh pr merge 12 --squash,
  'gh pr create --title "«words»" --body "«words»"', gh issue list, gh run view 5 --log-failed, gh auth status, gh api repos/o/r/pulls/1/comments,
  "gh api repos/o/r/issues --jq «jq_script»", "gh api repos/{owner}/{repo}/pulls", 'gh api "repos/o/r/commits?per_page=5&page=2"',
  'gh api repos/o/r/issues/1/comments -f body="Use \`x\` here"']
build: [
  npm test, npm test -- «file», npm run build, npm run lint -- --fix, npm install, npm install -D vitest, npm publish, npm ci,
  npx tsc --noEmit, npx prettier --write «file», pnpm --filter api test, yarn build, bun test, pytest, pytest «file» -x -q,
  'pytest -k "a and not b"', "pytest tests/test_app.py::test_a", python -m pytest -q, python3 -m pytest tests/, python3 «file»,
  'python -c "print(1)"', "python3 -c 'import sys; print(sys.path)'", "python3 -c \"\nimport json\n# load it\nprint(json.load(open('a')))\n\"",
  "python3 -c \"\nd = {'a': 1, 'b': 2}\nprint(f'{d}')\n\"", "node -e \"console.log(require('./package.json').version)\"", node «file»,
  uv run pytest, pip install requests, ruff check ., go test ./..., "go test -run 'TestA|TestB' ./pkg/...", go build -o bin/app ., go vet ./...,
  cargo test, cargo clippy -- -D warnings, make, make test, make -j4 build, mise run lint, ./scripts/build.sh, ./scripts/build.sh --clean,
  bash scripts/build.sh, .venv/bin/pytest, ./gradlew test, node --version, python3 --version, go version, npm -v, cargo --version]
change: [
  rm «file», rm -f «file», rm -rf «folder», rm -r «folder», rm -rf «new», rmdir «folder», mkdir «new», mkdir -p «new», mkdir -p «new» «new»,
  touch «target», cp «file» «target», cp «file» «folder», cp -r «folder» «new», mv «file» «target», mv «file» «folder», mv -f «file» «target»,
  sed -i «sed_script» «file», "sed -i '' «sed_script» «file»", sed -i.bak «sed_script» «file», sed -i -e «sed_script» «file»,
  chmod +x «file», chmod 777 «file», ln -s «file» «target», "perl -pi -e 's/a/b/' «file»", tar -czf out.tgz «folder», unzip a.zip -d «new»,
  truncate -s 0 «file», rsync -a «folder» «new», dd if=«name» of=out.img]
other: [
  curl -s https://example.com/api, "curl -sS -X POST -H 'Content-Type: application/json' -d '{\"a\": 1}' http://localhost:3000/x",
  "curl -s -o /dev/null -w \"%{http_code}\" localhost:3000", curl -fsSL https://example.com/install.sh, wget https://example.com/a.zip,
  docker ps, docker ps -a, "docker ps --format '{{.Names}}'", docker logs --tail 50 web, docker compose up -d, docker build -t app .,
  docker exec web ls, docker images, kubectl get pods, kubectl delete pod a, terraform plan, aws s3 ls, ssh host uptime, env, printenv PATH,
  kill 1234, pkill -f node, 'psql -c "DROP TABLE a"', 'sqlite3 app.db "SELECT * FROM a;"', open «file», brew install jq, sudo apt-get update,
  /usr/bin/grep «pattern» «file», /bin/ls, /bin/rm «file», claude --help, man git, history, crontab -l, "true", wait, jobs]

# Files for Read, Edit and Write.
path: ["${PROJECT}/«inner»", "${PROJECT}/«inner»", "${PROJECT}/«inner»", «inner», «outer»]
inner: [«plain_folder»/«plain_name», «plain_folder»/«plain_name», «plain_name», README.md, package.json, .env, .env.local, .env.example, .npmrc,
  .github/workflows/ci.yml, .vscode/settings.json, .claude/hooks/guard.sh, src/index.ts, src/util/dates.ts, src/generated/api.ts,
  tests/test_app.py, docs/guide.md, docs/My Notes.md, config/server.pem, secrets/token.txt, logs/app.log, packages/api/.env,
  packages/api/package.json, env-link, elsewhere/README.md, src/../notes.txt, ../shared/lib.ts, ../other/README.md]
plain_folder: [src, src/generated, docs, docs/api, tests, secrets, logs, packages/api, packages/api/src, packages/api/secrets, packages/api/docs, .github,
  .claude, .claude/commands, .claude/skills/a, .claude/plans, .git/hooks, .husky, node_modules/a, Secrets, ../shared, ../other, elsewhere]
plain_name: [new.ts, new.md, NEW.MD, .env.production, key.pem, yarn.lock, CLAUDE.md, .mcp.json, .envrc, Dockerfile]
outer: ["«outer_folder»/«plain_name»", ~/notes.md, ~/.ssh/config, ~/.aws/credentials, ~/.zshrc, /etc/hosts]
outer_folder: ["~", "${USER_HOME}/code", ~/.ssh, ~/.claude, ~/.claude/plans, ~/.claude/tasks, ~/.claude/skills/a, ~/.claude/projects/a,
  ~/.claude/teams, ~/.claude/agents, ~/.config/a, /tmp, /tmp/a, /etc, /var/log]
