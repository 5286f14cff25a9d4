"""Stop: sends Claude back, once, if files have changed and the changelog has not."""

import json
import subprocess
import sys

# Claude is already working on a Stop hook's objection. To object again could loop.
if json.load(sys.stdin)["stop_hook_active"]:
    sys.exit(0)

changed = subprocess.run(["git", "diff", "--name-only", "HEAD"], capture_output=True, text=True).stdout.splitlines()
if changed and "CHANGELOG.md" not in changed:
    print(f"You changed {', '.join(changed[:5])}. Add a line to CHANGELOG.md before you finish.", file=sys.stderr)
    sys.exit(2)
