from simulator.configuration.configuration import load_configuration
from simulator.configuration.places import Places
from simulator.verify.hook_runs import real_runs
from simulator.verify.observation import Observation
from simulator.verify.tap import Tap
from simulator.workspace.workspace import Workspace


def test_a_logged_run_is_for_the_call_whose_tap_started_with_it():
    with Workspace.create(None) as workspace:
        tap, log = Tap(workspace), workspace.state / "debug.log"
        lines = [
            ("01.010", f"Hooks: PreToolUse:Read [{tap.command}] finished with status 0 (10ms)"),
            ("02.020", f"Hooks: PreToolUse:Read [{tap.command}] finished with status 0 (20ms)"),
            ("02.025", f"Hooks: PreToolUse:Read [{tap.command}] finished with status 0 (20ms)"),
            ("02.030", "Hooks: PreToolUse:Read [quick] finished with status 2 (25ms)"),
            ("02.040", "Hooks: PreToolUse:Read [slow] timed out after 1000ms (1040ms)"),
            ("03.000", "SessionEnd:other [lingering] cancelled"),
        ]
        log.write_text("".join(f"2027-01-01T00:00:{time}Z [DEBUG] {text}\n" for time, text in lines))
        events = [{"hook_event_name": "PreToolUse", "tool_use_id": name} for name in "abc"]
        seen = Observation(events, [], [], calls={name: name for name in "abc"})
        configuration = load_configuration(Places(project=workspace.root, home=workspace.home, user=workspace.home))
        runs = {run.command: (run.ending, run.calls) for run in real_runs(log, tap, seen, configuration) if run.command}
    assert runs == {"slow": ("times out", ("a",)), "quick": ("exits 2", ("b", "c")), "lingering": (None, ())}
