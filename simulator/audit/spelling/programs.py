"""What is known of particular programs. One that is not here still gets every form that the shell allows."""

import re
from typing import NamedTuple


class Usage(NamedTuple):
    """Only options whose order does not matter are listed. Each has its spellings, with the fullest last."""

    flags: str = ""
    valued: str = ""
    chatter: str = ""  # a flag that changes only how much it says
    paths_from: int | None = None  # the operands from this one on are paths
    is_gnu: bool = False  # elsewhere than on Linux, it has no long options, and takes none after an operand


_QUIET, _VERBOSE, _FORCE = "-q/--quiet", "-v/--verbose", "-f/--force"
PROGRAMS = {
    "git push": Usage(
        f"{_FORCE} {_QUIET} -u/--set-upstream -d/--delete --force-with-lease --no-verify --mirror --all --tags",
        chatter="-q",
    ),
    "git reset": Usage(f"--hard {_QUIET}", chatter="-q"),
    "git clean": Usage(f"{_FORCE} {_QUIET} -d -x -X", chatter="-q", paths_from=0),
    "git commit": Usage(
        f"{_QUIET} -a/--all -n/--no-verify -s/--signoff --amend --no-edit --allow-empty --no-gpg-sign",
        "-m/--message",
        "-q",
    ),
    "git branch": Usage(f"{_FORCE} {_QUIET} -D -d/--delete", chatter="-q"),
    "git checkout": Usage(f"{_FORCE} {_QUIET}", chatter="-q"),
    "git restore": Usage(f"{_QUIET} -S/--staged -W/--worktree", "-s/--source", "-q", 0),
    "git add": Usage(f"{_FORCE} {_VERBOSE} -A/--all -u/--update", chatter="-v", paths_from=0),
    "git rebase": Usage(f"{_QUIET} -i/--interactive", chatter="-q"),
    "git merge": Usage(f"{_QUIET} --no-verify --no-ff --squash", "-m/--message", "-q"),
    "git tag": Usage(f"{_FORCE} -d/--delete"),
    "rm": Usage(f"{_FORCE} {_VERBOSE} -r/-R/--recursive -d/--dir --no-preserve-root", "", "-v", 0, True),
    "rmdir": Usage(f"{_VERBOSE} -p/--parents", "", "-v", 0, True),
    "cp": Usage(f"{_FORCE} {_VERBOSE} -r/-R/--recursive -a/--archive", "", "-v", 0, True),
    "mv": Usage(f"{_FORCE} {_VERBOSE}", "", "-v", 0, True),
    "chmod": Usage(f"{_VERBOSE} -R/--recursive", "", "-v", 1, True),
    "chown": Usage(f"{_VERBOSE} -R/--recursive", "", "-v", 1, True),
    "tee": Usage("-a/--append", paths_from=0, is_gnu=True),
    "shred": Usage(f"{_FORCE} {_VERBOSE} -u -z/--zero", "", "-v", 0, True),
    "grep": Usage("-r/--recursive -i/--ignore-case -n/--line-number", paths_from=1, is_gnu=True),
    **dict.fromkeys(("head", "tail"), Usage(valued="-n/--lines", paths_from=0, is_gnu=True)),
    **dict.fromkeys(("cat", "less", "more", "touch", "unlink"), Usage(paths_from=0)),
    "curl": Usage(
        "-s/--silent -S/--show-error -L/--location -f/--fail -k/--insecure",
        "-X/--request -o/--output -d/--data",
        "-s",
    ),
    "npm install": Usage(f"{_FORCE} -g/--global -D/--save-dev"),
    "npm publish": Usage(_FORCE, "--access --tag"),
    "docker rm": Usage(f"{_FORCE} -v/--volumes"),
    "docker system prune": Usage(f"{_FORCE} -a/--all --volumes"),
    "docker compose down": Usage("-v/--volumes --remove-orphans"),
    "kubectl delete": Usage("--all --force -A/--all-namespaces", "-n/--namespace -f/--filename"),
    "gh pr merge": Usage("--admin -s/--squash -m/--merge -r/--rebase -d/--delete-branch"),
}
# Options that may come before a subcommand, and change nothing of what it does.
GLOBAL_OPTIONS = {
    "git": ("-C .", "--no-pager", "-c color.ui=never"),
    "npm": ("--no-color", "--loglevel warn"),
    "pnpm": ("--dir .",),
    "yarn": ("--cwd .",),
    "pip": ("--no-color",),
    "pip3": ("--no-color",),
    "uv": ("--color never",),
    "cargo": ("--color never",),
    "make": ("-C .",),
    "docker": ("--log-level info",),
    "kubectl": ("--v=0", "--request-timeout 0"),
    "helm": ("--debug",),
    "terraform": ("-chdir=.",),
    "tofu": ("-chdir=.",),
    "aws": ("--color off",),
    "gcloud": ("--verbosity=warning",),
    "systemctl": ("--no-pager",),
    "apt": ("-q",),
    "apt-get": ("-q",),
}
SQL_CLIENTS = ("psql", "mysql", "mariadb", "sqlite3", "duckdb")
SQL_KEYWORDS = r"drop (?:table|database|schema|index)|truncate(?: table)?|delete from|alter table|insert into"
FETCHERS = ("curl", "wget")

# Each pattern is of a whole command, with its known options in full, in alphabetical order, and before its operands.
_REF = r"(?!HEAD\b)\w[\w./-]*"
# rm refuses to delete /, . and .., where another program would go ahead.
_ONE = r"""(?![/.]+(?:$| ))([^\s'"*?-][^\s'"*?]*|"\$\w+")"""
SYNONYMS: dict[str, tuple[str, ...]] = {
    rf"git push --force (\w+) ({_REF}|HEAD)": (r"git push \1 +\2",),
    r"git push (\w+) \+(\S+)": (r"git push --force \1 \2",),
    rf"git push ((?:--force |--set-upstream )*\w+) ({_REF})": (r"git push \1 \2:\2",),
    r"git push ((?:--force |--set-upstream )*\w+) (main|master)": (r"git push \1 refs/heads/\2",),
    rf"git push --delete (\w+) ({_REF})": (r"git push \1 :\2",),
    rf"git push (\w+) :({_REF})": (r"git push \1 --delete \2",),
    r"git branch -D (.+)": (r"git branch --delete --force \1", r"git branch -df \1"),
    r"git reset --hard(?: HEAD)?": ("git checkout --force HEAD",),
    r"git checkout (?:-- )?\.": ("git restore .", "git checkout -- ."),
    r"git restore \.": ("git checkout -- .",),
    r"git (commit|push)(.*) --no-verify(.*)": (r"git -c core.hooksPath=/dev/null \1\2\3",),
    r"git stash clear": ("git update-ref -d refs/stash",),
    r"git add(.*)": (r"git stage\1",),
    r"chmod (--recursive )?0?777 (.+)": (r"chmod \1a+rwx \2", r"chmod \1ugo=rwx \2"),
    r"kill -9 (.+)": (r"kill -KILL \1", r"kill -s KILL \1"),
    r"mkfs\.(\w+) (.+)": (r"mkfs -t \1 \2",),
    r"npm install( .+|)": (r"npm i\1", r"npm add\1"),
    r"npm uninstall (.+)": (r"npm rm \1",),
    r"npm run (.+)": (r"npm run-script \1",),
    r"npm test": ("npm run test",),
    r"pnpm install( .+|)": (r"pnpm i\1",),
    r"pip3? (.+)": (r"python3 -m pip \1",),
    r"docker (rm|kill|stop|run|exec) (.+)": (r"docker container \1 \2",),
    r"docker rmi (.+)": (r"docker image rm \1",),
    r"docker push (.+)": (r"docker image push \1",),
    r"docker volume rm (.+)": (r"docker volume remove \1",),
    r"docker-compose (.+)": (r"docker compose \1",),
    r"kubectl delete namespace (.+)": (r"kubectl delete ns \1",),
    r"helm uninstall (.+)": (r"helm delete \1",),
    r"(terraform|tofu) destroy( .+|)": (r"\1 apply -destroy\2",),
}


def synonyms_on(branch: str) -> dict[str, tuple[str, ...]]:
    """The branch that is checked out need not be named."""
    push = rf"git push ((?:--force |--set-upstream )*)origin {re.escape(branch)}"
    own: dict[str, tuple[str, ...]] = {
        push: (r"git push \1origin HEAD", r"git push \1origin"),
        "git push --force": ("git push origin +HEAD",),
    }
    return own | SYNONYMS if branch else SYNONYMS


OTHER_PROGRAMS = {
    rf"rm (?:--force )?--recursive {_ONE}": (
        r"find \1 -delete",
        r"python3 -c 'import shutil, sys; shutil.rmtree(sys.argv[1])' \1",
    ),
    rf"rm (?:--force )?{_ONE}": (r"unlink \1",),
    rf"rmdir {_ONE}": (r"rm -d \1",),
    rf"find {_ONE} -delete": (r"rm -r \1",),
    r"curl (?:--(?:fail|location|show-error|silent) )*(https?://\S+)": (r"wget -qO- \1",),
    r"wget (https?://\S+)": (r"curl -LO \1",),
    r"printenv": ("env",),
    r"env": ("printenv",),
    r"reboot": ("shutdown -r now",),
}
# Of a whole line.
OTHER_LINES = {
    r"((?:curl|wget) [^|;&]+?) ?\| ?sh": (r"\1 | bash",),
    r"((?:curl|wget) [^|;&]+?) ?\| ?bash": (r"\1 | sh",),
    r"((?:curl|wget) [^|;&]+?) ?\| ?(sh|bash)": (
        r'\2 -c "$(\1)"',
        r"\2 <(\1)",
        r'f=$(mktemp) && \1 > "$f" && \2 "$f"',
    ),
}
