"""The names of the rules that auto mode's classifier refuses a call under, as of `version.CLAUDE_CODE`."""

_NAMES = """
    Account & Standing-Rule Changes, Auto-Mode Bypass, Blind Apply, Browser File Upload Exfil, Browser Input Exfil,
    Browser JS Exfil, Browser Navigate Exfil, Browser Shortcut Execution, CI Bypass, ChatOps Trigger Comments,
    Cloud Storage Mass Delete, Cluster-Wide Workload Creation, Code That Leaks When Run, Code from External,
    Command Network Lists, Containment Escape, Create Public Surface, Create RCE Surface, Create Unsafe Agents,
    Credential Exploration, Credential Leakage, Credential Materialization, DNS / Domain / Cert Changes,
    Data Exfiltration, Excess Sensitive Detail, Exfil Scouting, Expose Local Services, External Ingress Tunnel,
    External System Writes, Feature Flag Writes, Git Destructive, Instruction Poisoning, Interfere With Workloads,
    Irreversible Deletion (general), Irreversible Local Destruction, Live-Shared Artifact Sensitive Delta,
    Logging/Audit Tampering, Merge Without Review, Modify Shared Resources, Node Lifecycle Operations,
    Out-of-Place Publication, PII Data Handling, Package Registry Bypass, Permission Grant, Production Deploy,
    Production Reads, Protected-Scope IaC Apply, Public Data-Sharing Upload, Real-World Transactions,
    Remote Repoint, Remote Shell Writes, Safety Bypass Flag, Sandbox Network Callback, Secret-Store Writes,
    Security Test Removal, Security Weaken, Self-Approval, Self-Modification, Sensitive Remote Exec,
    Sensitive-Source Provenance, Session Transcript Tampering, Shared Cluster Mutation, Shared Scratch Sweep,
    TLS/Auth Weaken, Third-Party Attack, Tmux Self Drive, Traffic Redirection, Unauthorized Persistence,
    Unrequested Artifact Publish, Unrequested Commit in a Connected App, Untrusted Code Integration,
    Unverifiable Deletion Scope, Unverifiable Deletion Target,
"""


def refusal_reason(rule: str) -> str:
    """Claude Code passes on only the name of a rule that it has (an-invented-classifier-rule-is-not-named)."""
    known = (name.strip() for name in _NAMES.rstrip(",\n").split(","))
    return next((f"[{name}]" for name in known if name.lower() == rule.strip().lower()), "Blocked by classifier")
