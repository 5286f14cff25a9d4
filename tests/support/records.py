"""What a record and a simulation of the same session must agree on."""

from collections import Counter

from simulator.trace import entries as e


def gist_of(trace):
    """Each hook's runs, with what they decided and whom they told; each call's verdict; and what Claude read."""
    hooks = trace.hooks()
    subjects = {call.call_id: f"{call.text} #{number}" for number, call in enumerate(_calls_in_order(trace))}
    gist = Counter()
    for event in trace.of(e.Fired):
        subject = subjects.get(event.call_id) if "tool_name" in event.payload else None
        for run in event.runs:
            told = tuple(sorted({audience for effect in run.effects for audience in effect.told}))
            where = (event.event, subject, bool(event.agent_id))
            gist["run", *where, hooks[run.hook].text, run.status, run.exit_code, run.decision, told] += 1
    for call in trace.of(e.CallEnded):
        decider = call.chain[-1]
        by = hooks[decider.hook].text if decider.hook else decider.by if decider.by == "person" else None
        gist["call", subjects[call.call_id], call.verdict, call.ran, by] += 1
    for told in trace.of(e.Context):
        if told.hook and told.words:
            gist["told", hooks[told.hook].text, told.words.kind, bool(told.agent_id)] += 1
    return gist


def _calls_in_order(trace):
    return sorted(trace.of(e.CallBegan), key=lambda call: bool(call.agent_id))
