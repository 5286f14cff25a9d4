"""What the person and the model did, in the shapes that real transcripts have."""

from simulator.sessions.importing import draft_scenario
from tests.support.transcripts import SAMPLES, Session

NO = "The user doesn't want to proceed with this tool use. "


def test_what_the_old_hooks_said_is_left_out():
    draft = draft_scenario(SAMPLES["hooks-and-denial"])
    steps = draft.data["steps"]
    assert [step["user"] for step in steps if "user" in step] == [
        "Deploy to production",  # a hook blocked it
        "Clean the build folder and leave a note",
        "Leave the changelog alone",
    ]
    assert draft.data["name"] == "Clean the build folder and leave a note"
    assert steps[2]["tools"] == [{"Bash": {"command": "rm -rf build"}}]
    assert steps[5]["tools"] == [{"Bash": {"command": "touch CHANGELOG.md"}, "answer": "deny"}]
    for said in ("Branch: main", "frozen", "not allowed here", "No lint errors", "changelog first", "/case/project"):
        assert said not in str(draft.data)
    assert not draft.skipped


def test_a_subagent_a_compaction_and_a_switch():
    steps = draft_scenario(SAMPLES["subagent-compact-model"]).data["steps"]
    read, report = steps[1]["tools"][0]["steps"]
    assert read["tools"][0]["Read"] == {"file_path": "${PROJECT}/README.md"}
    assert report == {"claude": "It is a small greeting library."}
    assert steps[4:7] == [
        {"user": "/compact keep what the project is", "summary": "The project is a small greeting library."},
        {"user": "/model opus"},
        {"user": "What is it again?"},
    ]


def test_lines_of_one_reply_are_one_batch_even_between_results(session):
    session.claude({"type": "thinking", "thinking": "hmm"}, id="m")
    session.claude("Looking.", id="m")
    first = session.use("a", "Bash", {"command": "ls"}, id="m")
    session.result("a", "one")
    session.use("b", "Bash", {"command": "pwd"}, id="m", parentUuid=first)
    session.use("c", "Bash", {"command": "id"}, id="m")
    session.result("c", "three")
    session.result("b", "two")
    session.claude("Seen.")
    _, reply, last = session.steps()
    assert reply["claude"] == "Looking."
    assert [call["output"] for call in reply["tools"]] == ["one", "two", "three"]
    assert last == {"claude": "Seen."}


def test_a_rewind_abandons_turns(session):
    fork = session.claude("Gone.")
    session.user("Wrong way")
    session.claude("Oops.")
    session.user("Worse")
    session.add("attachment", attachment={"type": "date"}, parentUuid=fork)
    session.user("Right way")
    draft = session.draft()
    assert draft.data["steps"] == [{"user": "Go"}, {"claude": "Gone."}, {"user": "Right way"}]
    assert draft.skipped == {"turns abandoned by a rewind": 2}


def test_only_what_the_person_typed_is_a_prompt(session):
    picture = {"type": "image", "source": {"type": "base64", "data": "AAAA"}}
    selection = {"type": "text", "text": "<ide_selection>x</ide_selection>"}
    session.user([selection, picture, {"type": "text", "text": "What is this?"}])
    session.user("[Request interrupted by user]")
    session.command("/cost", printed="$1")
    session.user("<bash-input>ls</bash-input>")
    session.user("<bash-stdout>a</bash-stdout>")
    session.user(
        "<command-message>ship</command-message>\n<command-name>/ship</command-name><command-args>v2</command-args>"
    )
    session.user("The skill's text", isMeta=True)
    session.add("attachment", attachment={"type": "queued_command", "prompt": "And this", "commandMode": "prompt"})
    draft = session.draft()
    assert [step["user"] for step in draft.data["steps"]] == ["Go", "What is this?", "!ls", "/ship v2", "And this"]
    assert draft.skipped == {"images": 1, "commands that pass no hook": 1}


def test_old_sidechain_lines_become_the_subagents_steps(session):
    session.use("a", "Task", {"description": "a", "prompt": "First"}, id="m")
    last = session.use("b", "Task", {"description": "b", "prompt": "Second"}, id="m")
    second = session.user("Second", isSidechain=True, parentUuid=None)
    first = session.user("First", isSidechain=True, parentUuid=None)
    session.claude("From the second.", isSidechain=True, parentUuid=second)
    session.claude("From the first.", isSidechain=True, parentUuid=first)
    session.result("a", "report", parentUuid=last)
    session.result("b", "report")
    assert [(call["Agent"]["prompt"], call["steps"]) for call in session.calls()] == [
        ("First", [{"claude": "From the first."}]),
        ("Second", [{"claude": "From the second."}]),
    ]


def test_a_no_with_words_keeps_the_rest_of_the_turn(session):
    session.call("Bash", {"command": "rm a"}, NO + "To tell you how to proceed, the user said:\nMove it", True)
    session.claude("Moving it.")
    assert session.steps()[1:] == [
        {"tools": [{"Bash": {"command": "rm a"}, "answer": "deny"}]},
        {"user": "Move it"},
        {"claude": "Moving it."},
    ]


def test_switches_that_no_command_names(session):
    session.claude("One.", tokens=50_000)
    session.command("/model", printed="Set model to Opus 5")
    session.user("Two")
    session.claude("Two.", model="claude-opus-5")
    session.user("Three")
    session.use("a", "Bash", {"command": "ls"}, model="claude-haiku-5-5")
    session.claude("Three.")
    assert [
        step.get("user") or step.get("fallback") for step in session.steps() if step.keys() & {"user", "fallback"}
    ] == [*("Go", "/model claude-opus-5", "Two", "/model claude-haiku-5-5", "Three", "claude-sonnet-5")]
    assert session.steps()[1]["context_tokens"] == 50_000


def test_automatic_compaction_is_brought_on_where_it_happened(session):
    session.use("a", "Bash", {"command": "ls"}, tokens=150_000)
    session.result("a", "")
    session.add("system", subtype="compact_boundary", compactMetadata={"trigger": "auto"}, parentUuid=None)
    session.user("Preamble.\nSummary:\nThe gist.", isCompactSummary=True)
    session.claude("On we go.")
    prompt, full, after = session.steps()
    assert (prompt["summary"], full["context_tokens"], after) == ("The gist.", 367_000, {"claude": "On we go."})


def test_pauses_modes_errors_and_resumes(session):
    session.lines[0] |= {"timestamp": "2026-01-05T10:00:00Z", "permissionMode": "default"}
    session.claude("API Error: 429", model="<synthetic>", isApiErrorMessage=True)
    session.command("/exit")
    session.user("Again", timestamp="2026-01-05T10:05:00Z", permissionMode="plan")
    assert session.steps()[1:] == [
        *({"api_error": "rate_limit"}, {"user": "/exit"}, {"wait": 300}),
        *({"restart": "resume"}, {"mode": "plan"}, {"user": "Again"}),
    ]


def test_a_prompt_that_a_hook_made_is_left_to_todays_hooks(session):
    session.lines.clear()
    output = '{"hookSpecificOutput": {"initialUserMessage": "Fix it"}}'
    session.add("attachment", attachment={"type": "hook_success", "stdout": output})
    session.user("Fix it")
    session.claude("Fixed.")
    assert session.steps() == [{"claude": "Fixed."}]


def test_results_are_kept_and_refusals_are_not(session):
    session.call("Bash", {"command": "make"}, "Exit code 2\nbroken", True)
    session.call("Bash", {"command": "rm"}, "PreToolUse:Bash hook error: no", True)
    session.call("Bash", {"command": "ls"}, "a\n<system-reminder>\nA hook said so\n</system-reminder>")
    session.call("mcp__db__query", {}, "timed out", True)
    session.call("Bash", {"command": "x"}, "Reason: [Deploy]. More", True, toolDenialKind="automode-blocked")
    assert [{key: call[key] for key in list(call)[1:]} for call in session.calls()] == [
        *({"output": "broken", "exit_code": 2}, {}, {"output": "a"}, {"error": "timed out"}, {"classifier": "Deploy"})
    ]


def test_only_the_projects_own_paths_move(session):
    session.claude("/old/app /old/app/a.py /old/app-2/b /mnt/old/app /old/app.bak in /old/app.")
    said = "${PROJECT} ${PROJECT}/a.py /old/app-2/b /mnt/old/app /old/app.bak in ${PROJECT}."
    assert session.steps()[1] == {"claude": said}


def test_a_scenario_is_not_named_after_a_prompt_that_was_taken_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = Session(tmp_path / "session.jsonl")
    start = session.add("attachment", attachment={"type": "date"})
    session.user("Use DB_PASSWORD=Zk3pQ9xLm2Vt8RwY")
    session.add("attachment", attachment={"type": "date"}, parentUuid=start)
    session.user("Fix the login page")
    assert session.draft().data["name"] == "Fix the login page"
