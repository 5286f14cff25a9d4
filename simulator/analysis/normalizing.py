"""Takes out of a text what differs between any two runs: paths, ids and times."""

import re

from simulator.trace.trace import Trace

_IDS = re.compile(
    r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b(toolu_|[bet])\d{6}\b|\b(?=[a-f]*\d)[0-9a-f]{7,64}\b"
    r"|\b(pid|PID)[ =:]+\d+|\btmp\.?\w{8,10}\b"
)
_TIMES = re.compile(r"(?<!\d)\d\d?:\d\d:\d\d([.,]\d+)?|\b\d{10}\.\d+|\b\d{1,9}(\.\d+)? ?(ms|s|seconds)\b")


def portable(text: str, trace: Trace) -> str:
    """Without the paths of this run's workspace."""
    text = text.replace(trace.workspace + "/", "").replace(trace.workspace, ".")
    # The folder around it is in the scratch home's path too, and in the name of the transcripts' folder.
    if around := re.match(r".*?/hooksim-(run-)?\w{8}(?=/)", trace.workspace):
        text = text.replace(around[0], "…").replace(re.sub(r"[^A-Za-z0-9]", "-", around[0]), "…")
    return text


def normalized(text: str, times_count: bool) -> str:
    """The same for two texts that differ only in their ids, or in their times if those do not count."""
    return _IDS.sub("#", text if times_count else _TIMES.sub("#", text))
