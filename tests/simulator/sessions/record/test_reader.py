import json
import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screens.story.story import Story
from simulator.analysis.costs import Costs
from simulator.analysis.diagnosis import diagnose
from simulator.common.errors import InputError
from simulator.configuration.configuration import load_configuration
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.sessions.record.debug_log import logged_runs
from simulator.sessions.record.reader import RecordReader, read_record
from simulator.sessions.skimming import Skimmer
from simulator.trace import entries as e
from simulator.trace.file import dump_trace, load_trace
from simulator.trace.index import Index
from tests.support import ROOT, on, played, write_files
from tests.support.records import gist_of
from tests.support.sessions import fired
from tests.support.transcripts import LOG, SAMPLES, Session, every_kind_of_policy

EVERY_KIND = SAMPLES["every-kind-of-hook"]
RECORDED = [*SAMPLES.values(), *sorted((ROOT / "tests/fixtures/recorded-days").glob("*/*.jsonl"))]


def today_in(folder, files):
    return load_configuration(places_of(Options(project=write_files(folder, files))))


def names(trace, ids):
    return [trace.hooks()[hook].name for hook in ids]


def at(seconds):
    return f"2027-01-01T00:00:{seconds:06.3f}Z"


@pytest.fixture
def session(tmp_path):
    session = Session(tmp_path / "s.jsonl")
    session.user("Go", timestamp=at(0))
    return session


def test_with_its_debug_log_a_record_is_what_the_simulation_gives():
    assert gist_of(read_record(EVERY_KIND, LOG)) == gist_of(played(LOG.with_name("scenario.yaml").read_text()))


def test_the_remark_that_a_hook_changed_a_file_is_not_another_hooks_run():
    transcript = next(file for file in RECORDED if "PostToolUse hook modified" in file.read_text())
    trace = read_record(transcript, None)
    (remark,) = (told for told in trace.of(e.Context) if "PostToolUse hook modified" in told.text)
    assert remark.hook is None
    assert [run for event in trace.of(e.Fired) if event.event == "PostToolUse" for run in event.runs] == []


def test_the_log_alone_gives_every_run_with_its_output():
    runs = logged_runs(LOG)
    assert Counter(run.ending for run in runs) == {"finished": 11, "timed out": 2}
    (refusal,) = (run for run in runs if run.exit_code == 2)
    assert (refusal.label, refusal.command, refusal.milliseconds) == ("PreToolUse:Bash", "./guard.sh", 24)
    assert refusal.stderr == "Recursive deletes need a ticket"


def test_without_a_log_silent_hooks_are_inferred_and_never_counted(tmp_path):
    trace = read_record(EVERY_KIND, today=today_in(tmp_path, every_kind_of_policy()))
    allowed, by_exit_2, _, by_json = fired(trace, "PreToolUse")
    assert (allowed.runs, names(trace, allowed.inferred)) == ((), ["guard.sh", "quiet.sh"])
    assert (names(trace, [by_exit_2.decided_by]), names(trace, by_exit_2.inferred)) == (["guard.sh"], ["quiet.sh"])
    # Only one of today's hooks could have refused, and it is still not named.
    assert trace.hooks()[by_json.decided_by].is_unnamed and names(trace, by_json.inferred) == ["jsonguard.sh"]
    assert by_json.run_of(by_json.decided_by).reason == "The vault is closed"
    assert Index(trace).totals.runs == Costs.of(Index(trace)).total("runs") == 8


def test_with_a_log_nothing_is_inferred(tmp_path):
    policy = every_kind_of_policy() | {".claude/settings.local.json": {"hooks": on("PreToolUse", "./added-since.sh")}}
    trace = read_record(EVERY_KIND, LOG, today_in(tmp_path, policy))
    assert not any(event.inferred for event in trace.of(e.Fired)) and not trace.of(e.Discovered)


def test_a_tag_in_a_reason_is_not_taken_for_a_command(session):
    session.call("Bash", {"command": "ls"}, "PreToolUse:Bash hook error: [security]: No", is_error=True)
    session.call("Bash", {"command": "ls"}, "PreToolUse:Bash hook error: [bin/guard [a]]: No\n", is_error=True)
    trace = read_record(session.write())
    assert [trace.hooks()[call.chain[-1].hook].text for call in trace.of(e.CallEnded)] == ["", "bin/guard [a]"]


def test_a_command_cannot_pass_its_output_off_as_a_refusal(session):
    words = "PreToolUse:Bash hook error: [./guard.sh]: No"
    session.call("Bash", {"command": "cat log"}, words)
    session.call("mcp__x__y", {}, words, is_error=True, permissionDecision={"decision": "accept", "source": "config"})
    trace = read_record(session.write())
    assert [call.ran for call in trace.of(e.CallEnded)] == [True, True] and not trace.of(e.Fired)


def test_a_guard_that_exited_1_is_a_finding(session):
    session.use("t", "Bash", {"command": "rm -rf /"})
    stderr = "Failed with non-blocking status code: Blocked: this is not allowed"
    session.hook("hook_non_blocking_error", "PreToolUse:Bash", "t", command="./guard.sh", exitCode=1, stderr=stderr)
    session.result("t", "")
    (finding,) = diagnose(read_record(session.write()))
    assert finding.name == "exit-1-does-not-block" and "guard.sh" in finding.message


def test_runs_of_calls_that_overlap_go_to_their_own_calls(session, tmp_path):
    for number, name in enumerate(("a", ".env", "b")):
        session.use(name, "Read", {"file_path": name}, id="m", timestamp=at(1 + number / 1000))
    refusal = {"decision": "reject", "source": "hook"}
    session.result("b", "", timestamp=at(1.4))
    session.result(".env", "PreToolUse:Read hook error: No", True, permissionDecision=refusal, timestamp=at(1.5))
    session.result("a", "", timestamp=at(1.6))
    said = json.dumps('Hook PreToolUse:Read (PreToolUse) success:\n{"decision": "block", "reason": "No"}')
    lines = [
        (
            1.1,
            "Hooks: PreToolUse:Read [./guard.sh] finished with status 0 (96ms)",
        ),  # it is logged as the first to start
        (1.1, said),
        (1.2, "Hooks: PreToolUse:Read [./guard.sh] finished with status 0 (190ms)"),
        (1.2, "[Stall] tool_dispatch_start tool=Read toolUseId=b"),
        (1.3, "Hooks: PreToolUse:Read [./guard.sh] finished with status 0 (295ms)"),
        (1.3, "[Stall] tool_dispatch_start tool=Read toolUseId=a"),
    ]
    (tmp_path / "log").write_text("".join(f"{at(time)} [DEBUG] {text}\r\n" for time, text in lines))
    events = fired(read_record(session.write(), tmp_path / "log"), "PreToolUse")
    assert [(each.call_id, each.seconds, each.decision) for each in events] == [
        ("a", 0.295, None),
        (".env", 0.096, "block"),
        ("b", 0.19, None),
    ]


def test_a_log_that_goes_on_through_clear_gives_each_session_its_own_runs(tmp_path):
    runs = [(1, "SessionStart:startup"), (3, "Stop"), (5, "SessionStart:clear"), (7, "Stop")]
    text = "".join(
        f"{at(time)} [DEBUG] Hooks: {label} [h{time}] finished with status 0 (1ms)\n" for time, label in runs
    )
    (tmp_path / "log").write_text(text)
    for start, own in ((2, ["h1", "h3"]), (6, ["h5", "h7"])):
        session = Session(tmp_path / f"{start}.jsonl")
        session.user("Go", timestamp=at(start))
        session.claude("Done", timestamp=at(start + 0.5))
        assert [hook.text for hook in read_record(session.write(), tmp_path / "log").hooks().values()] == own


def test_an_old_transcript_says_only_what_it_knows(session):
    session.use("t", "Task", {"description": "Look", "prompt": "Look for it"})
    started = {"type": "hook_progress", "hookEvent": "PreToolUse", "hookName": "PreToolUse:Task"}
    for command in ("./note.sh", "callback"):
        session.add("progress", toolUseID="t", data=started | {"command": command})
    use = {"type": "tool_use", "id": "inner", "name": "Bash", "input": {"command": "grep -r bug"}}
    session.progress("t", {"type": "assistant", "message": {"id": "x", "content": [use]}})
    session.result("t", "In a.py")
    trace = read_record(session.write())
    ((run,),) = (event.runs for event in trace.of(e.Fired))
    assert (run.status, run.exit_code, run.is_timed) == ("unknown", None, False)
    assert [(call.tool, bool(call.agent_id)) for call in trace.of(e.CallBegan)] == [("Agent", False), ("Bash", True)]
    assert [(call.ran, call.chain[-1].by) for call in trace.of(e.CallEnded)] == [(True, "unknown")]


def test_a_subagent_stands_under_its_call():
    trace = read_record(SAMPLES["subagent-compact-model"])
    (launch, inner), (began,) = trace.of(e.CallBegan), trace.of(e.AgentBegan)
    assert (began.call_id, began.background, inner.agent_id) == (launch.call_id, True, began.agent_id)
    assert inner.path.startswith(f"{launch.path}.steps.") and trace.of(e.AgentEnded)[0].report
    assert [prompt.text for prompt in trace.of(e.Prompt)].count("/compact") == len(trace.of(e.Forgot)) == 1


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.parent.name)
def test_skimming_gives_the_totals_of_the_whole_record(file):
    trace, (session, costs) = read_record(file), Skimmer(None).totals_of(file)
    assert costs == Costs.of(Index(trace)).hooks
    assert session.calls == len(trace.of(e.CallBegan)) == len(trace.of(e.CallEnded))


def test_a_record_is_saved_masked_and_opens_again(session, tmp_path):
    session.user("Use API_TOKEN=tr0ub4dor-and-3")
    session.call("Bash", {"command": "curl -H 'X: tr0ub4dor-and-3' ghp_" + "a1" * 15}, "DB_PASSWORD=hunter2hunter2")
    session.hook("hook_success", "Stop", command="notify --token=s3cr3t-v4lue-9", stdout="hunter2hunter2")
    saved = dump_trace(read_record(session.write()))
    assert not any(secret in saved for secret in (b"tr0ub4dor", b"ghp_", b"hunter2", b"s3cr3t"))
    (tmp_path / "t.json").write_bytes(saved)
    assert load_trace(tmp_path / "t.json").record.transcript == str(session.file)


def test_bad_input_is_refused_and_damage_is_told(session, tmp_path):
    (tmp_path / "other.jsonl").write_text('{"a": 1}\nnot JSON\n')
    with pytest.raises(InputError, match="not a Claude Code transcript"):
        read_record(tmp_path / "other.jsonl")
    with pytest.raises(InputError, match="no such debug log"):
        read_record(session.write(), tmp_path / "none.txt")
    session.file.write_bytes(b"\xef\xbb\xbf" + session.file.read_bytes().replace(b"\n", b"\r\n") + b'{"type": "us')
    trace = read_record(session.file)
    assert trace.of(e.Prompt)[0].text == "Go" and "a cut-off last line" in trace.of(e.Note)[-1].text


@settings(max_examples=25)
@given(cuts=st.lists(st.integers(0, EVERY_KIND.stat().st_size), max_size=30))
def test_written_in_any_pieces_it_has_the_same_runs_and_verdicts(tmp_path_factory, cuts):
    file, data = tmp_path_factory.mktemp("live") / "s.jsonl", EVERY_KIND.read_bytes()
    file.touch()
    reader = RecordReader(file, is_live=True)
    for cut in [*sorted(cuts), len(data)]:
        file.write_bytes(data[:cut])
        reader.look()
        reader.read()
        reader.show()
    assert gist_of(reader.trace) == gist_of(read_record(EVERY_KIND))


JUNK = st.sampled_from(
    [None, True, -1, 1e300, "", "Stop", "x\x1b[2J", [], [1], {}, {"type": 1}, [{"type": "tool_use"}]]
)


def places_in(value):
    for key, item in enumerate(value) if isinstance(value, list) else value.items() if isinstance(value, dict) else ():
        yield value, key
        yield from places_in(item)


@settings(max_examples=60)
@given(name=st.sampled_from(sorted(SAMPLES)), damage=st.lists(st.tuples(st.integers(0, 10**6), JUNK), max_size=60))
def test_no_shape_of_line_crashes_it(tmp_path_factory, name, damage):
    folder = shutil.copytree(SAMPLES[name].parent, tmp_path_factory.mktemp("junk") / "s")
    file = folder / SAMPLES[name].name
    lines = [json.loads(line) for line in file.read_text().splitlines() if "ook" in line or '"message"' in line]
    places = list(places_in(lines))
    for number, junk in damage:
        holder, key = places[number % len(places)]
        holder[key] = junk
    file.write_text("\n".join(map(json.dumps, lines)))
    trace = read_record(file)
    Story(trace)
    Skimmer(None).totals_of(file)
    (folder / "t.json").write_bytes(dump_trace(trace, masked=False))
    assert len(load_trace(folder / "t.json").entries) == len(trace.entries)


def test_a_run_that_the_log_tells_of_first_is_not_told_twice(session, tmp_path):
    log = tmp_path / "log"
    log.write_text(f"{at(2)} [DEBUG] Hooks: Stop [./bell.sh] finished with status 0 (7ms)\n")
    reader = RecordReader(session.write(), log, is_live=True)
    reader.read()
    reader.show()
    session.claude("Done", timestamp=at(1))
    session.add("system", subtype="stop_hook_summary", hookInfos=[{"command": "./bell.sh", "durationMs": 7}])
    session.write()
    reader.look()
    reader.read()
    reader.show()
    assert Index(reader.trace).totals.runs == len(reader.trace.of(e.Reply)) == 1


def test_a_call_that_was_cut_off_is_not_shown_as_refused(session):
    words = "The user doesn't want to proceed with this tool use."
    for kind, ended in (("user-rejected", "stopped_while_running"), ("interrupted", "end_unknown")):
        session.call("Bash", {"command": "make"}, words, True, toolDenialKind=kind, toolCallEnded=ended)
    session.call(
        "Bash", {"command": "ls"}, words, True, toolDenialKind="user-rejected", toolCallEnded="stopped_before_run"
    )
    ended = read_record(session.write()).of(e.CallEnded)
    assert [(call.verdict, call.ran) for call in ended] == [("allowed", True), ("allowed", True), ("skipped", False)]
    assert not any("answer" in call for call in session.calls())


def test_followed_line_by_line_it_tells_of_a_failure_once(tmp_path):
    file, lines = tmp_path / "s.jsonl", EVERY_KIND.read_bytes().splitlines(keepends=True)
    file.touch()
    reader = RecordReader(file, is_live=True)
    for count in range(len(lines)):
        file.write_bytes(b"".join(lines[: count + 1]))
        reader.look()
        reader.read()
        reader.show()
    assert sum("crash.sh failed" in event.summary for event in reader.trace.of(e.Fired)) == 1


def test_followed_line_by_line_it_names_the_session_and_the_hook_that_blocked_a_stop(tmp_path):
    whole, file = SAMPLES["hooks-and-denial"], tmp_path / "s.jsonl"
    file.touch()
    reader = RecordReader(file, is_live=True)
    for line in whole.read_bytes().splitlines(keepends=True):
        file.write_bytes(file.read_bytes() + line)
        reader.look()
        reader.read()
        reader.show()

    def stops(trace):
        return [event.summary for event in trace.of(e.Fired) if event.event == "Stop" and event.decision]

    assert set(stops(reader.trace)) == set(stops(read_record(whole))) == {"stop.sh sent Claude back to work"}
    assert reader.trace.name == read_record(whole).name != file.stem


def test_a_session_that_is_followed_from_a_blocked_prompt_takes_the_name_of_the_next(tmp_path):
    whole, file = SAMPLES["hooks-and-denial"], tmp_path / "s.jsonl"
    file.write_bytes(b"".join(whole.read_bytes().splitlines(keepends=True)[:5]))
    reader = RecordReader(file, is_live=True)
    reader.read()
    assert reader.trace.name == "Deploy to production"
    file.write_bytes(whole.read_bytes())
    reader.look()
    reader.read()
    assert reader.trace.name == read_record(whole).name != "Deploy to production"
