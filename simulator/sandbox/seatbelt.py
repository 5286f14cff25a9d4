"""Containment on macOS: the profile for sandbox-exec, and what Apple's tools need in order to work under it."""

from pathlib import Path

from simulator.sandbox.policy import SandboxPolicy

SANDBOX_EXEC = "/usr/bin/sandbox-exec"

# The last rule that matches wins. Paths arrive as parameters, so they need no quoting, but they must hold no symlink:
# /tmp and /var are links into /private. The extension marks a pseudo-terminal that a hook has opened itself.
_PROFILE = """
(version 1)
(allow default)
(deny file-write* appleevent-send lsopen job-creation user-preference-write signal)
(deny mach-lookup (global-name "com.apple.pasteboard.1"))
(allow signal (target same-sandbox))
(allow file-write*
  (literal "/dev/ptmx")
  (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))
(allow file-write-data
  (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
"""
_ONLY_THE_PROXY = """
(deny network-outbound)
(allow network-outbound (remote ip "localhost:{port}"))
(allow network-outbound (remote unix-socket (subpath (param "WORKSPACE"))))
"""
_ONLY_BASIC_SERVICES = """
(deny mach-lookup)
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.logger")
  (global-name "com.apple.system.notification_center")
  (global-name "com.apple.logd")
  (global-name "com.apple.PowerManagement.control")
  (global-name "com.apple.bsd.dirhelper"))
"""
# No setuid program starts in a sandbox. This one only reads, but it can show the secrets in another's environment.
_WITH_PS = """
(allow process-exec (literal "/bin/ps") (with no-sandbox))
"""
# Given no template, or -t, Apple's mktemp takes the person's own temporary folder, whatever TMPDIR says.
_MKTEMP = """#!/bin/sh
flags= prefix= folder=
while getopts :dqut:p: option; do
  case $option in
    t) prefix=$OPTARG ;;
    p) folder=$OPTARG ;;
    [dqu]) flags="$flags -$option" ;;
    *) exec /usr/bin/mktemp "$@" ;;
  esac
done
if [ -n "$folder" ] || [ $# -ge $OPTIND ]; then exec /usr/bin/mktemp "$@"; fi
exec /usr/bin/mktemp $flags "${TMPDIR%/}/${prefix:-tmp}.XXXXXXXXXX"
"""


def sandbox_exec_command(policy: SandboxPolicy, proxy_port: int | None) -> list[str]:
    """What goes before a program's own words."""
    # A rule names a path, so it would not follow a folder that is moved along with its parent.
    parents = {parent for path in policy.protected for parent in path.parents}
    rules = [
        *(("allow file-write*", "subpath", path) for path in policy.temporary if not policy.is_isolated),
        *(("deny file-write*", "subpath", path) for path in policy.protected),
        *(("deny file-write-unlink", "literal", path) for path in sorted(parents)),
        ("allow file-write*", "subpath", policy.workspace.base),
        *(("deny file-read*", "subpath", path) for path in policy.credentials),
    ]
    profile, parameters = _PROFILE, ["-D", f"WORKSPACE={policy.workspace.base}"]
    for number, (rule, extent, path) in enumerate(rules):
        profile += f'({rule} ({extent} (param "PATH_{number}")))\n'
        parameters += ["-D", f"PATH_{number}={path}"]
    if proxy_port:
        profile += _ONLY_THE_PROXY.format(port=proxy_port)
    profile += _ONLY_BASIC_SERVICES if policy.is_isolated else _WITH_PS
    return [SANDBOX_EXEC, "-p", profile, *parameters]


def write_mktemp(folder: Path) -> None:
    """One that heeds TMPDIR, for the start of an isolated hook's PATH."""
    folder.mkdir()
    (folder / "mktemp").write_text(_MKTEMP)
    (folder / "mktemp").chmod(0o755)
