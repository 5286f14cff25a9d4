"""Every mistake that hooksim knows, by theme. Importing a module lists its mistakes."""

from simulator.analysis.diagnosis.mistakes import (  # noqa: F401
    approvals,
    blocking,
    conditions,
    handlers,
    interplay,
    matchers,
    output,
    payload,
    settings,
    shell,
    starting,
    telling,
)
