"""Every mistake that hooksim knows, by theme. Importing a module lists its mistakes."""

from simulator.analysis.diagnosis.mistakes import (  # noqa: F401
    approvals,
    blocking,
    conditions,
    file_guards,
    habits,
    handlers,
    interplay,
    machines,
    matchers,
    output,
    payload,
    rules,
    settings,
    shell,
    starting,
    statuses,
    surroundings,
    telling,
    unused,
    variables,
)
