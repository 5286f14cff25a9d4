description: Allow and deny rules against substitutions, redirections, wrappers and file arguments, and path rules after
  a cd.
project: none
session: {mode: print}
files:
  .claude/settings.json:
    permissions:
      allow: [Bash(git commit *), Bash(git add *), Bash(npm *), Bash(rm *), Bash(mv *), Bash(cp *), Bash(mkdir *), Bash(cat
          *), Bash(echo *), Bash(cd *), Bash(find *), Bash(sed *), Bash(source *), Edit(src/**)]
      deny: [Read(.env), Read(./secrets/**), Bash(git push -f*), Bash(git push --force*)]
  a.txt: "a\n"
  lib/b.txt: "b\n"
  .env: A=1
  sub/.env: A=1
  secrets/k: a
steps:
- {user: go}
- tools:
  - Bash: {command: npm test -- $FOO}
- tools:
  - Bash: {command: rm -rf build}
- tools:
  - Bash: {command: rm /tmp/x}
- tools:
  - Bash: {command: rm .git/x}
- tools:
  - Bash: {command: mv a.txt b.txt}
- tools:
  - Bash: {command: cp -r lib l2}
- tools:
  - Bash: {command: mkdir -p x && cd x}
- tools:
  - Bash: {command: npm run $(echo a)}
- tools:
  - Bash: {command: cd /usr}
- tools:
  - Bash: {command: find . -name zz -delete}
- tools:
  - Bash: {command: rm -rf .}
- tools:
  - Bash: {command: sed -i s/a/b/ .env}
- tools:
  - Bash: {command: grep A .env}
- tools:
  - Bash: {command: cp .env x}
- tools:
  - Bash: {command: head -1 sub/.env}
- tools:
  - Bash: {command: source .env}
- tools:
  - Bash: {command: cat < .env}
- tools:
  - Bash: {command: cd sub && cat .env}
- tools:
  - Bash: {command: ls secrets}
- tools:
  - Bash: {command: grep -r a secrets}
- tools:
  - Bash: {command: git push -f}
- tools:
  - Bash: {command: git  push   --force origin}
- tools:
  - Bash: {command: env git push -f}
- tools:
  - Bash: {command: bash -c "git push -f"}
- tools:
  - Bash: {command: git -C . push -f}
- tools:
  - Bash: {command: 'cd ${PROJECT}/lib'}
- tools:
  - Read: {file_path: '${PROJECT}/.env'}
- tools:
  - Write: {file_path: '${PROJECT}/src/a.ts', content: x}
- tools:
  - Read: {file_path: '${PROJECT}/secrets/k'}
