"""The Agent tool: subagents in the foreground and the background, and teammates."""

from simulator.common import javascript
from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.configuration.definitions import BUILT_IN_AGENTS, DEFAULT_AGENT
from simulator.session import subagents
from simulator.session.calls.actions import worktrees
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.session.script import Script
from simulator.session.stopping import Stopping
from simulator.session.subagents import Assignment
from simulator.session.thread import Job, Thread
from simulator.tools.files import Impossible
from simulator.tools.results import Result

_COLORS = ("blue", "green", "yellow", "purple", "orange", "pink", "cyan", "red")


@action("Agent")
async def launch(call: ToolCall) -> Result:
    session, given = call.session, call.input
    thread = _thread_for(call)
    frontmatter = thread.definition.frontmatter if thread.definition else {}
    if given.get("name") and session.interactive and session.is_set("CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"):
        return _spawn_teammate(call, thread)
    if given.get("isolation", frontmatter.get("isolation")) == "worktree":  # worktree-isolates-a-subagent-with-git
        thread.worktree = await worktrees.create(session, f"agent-{thread.id}", call.id, for_agent=True)
        thread.cwd = thread.worktree.path
    was_in_front = call.scripted.recorded == {"status": "completed"}  # in the real session that the call is from
    hands_back = any(each.tool == "SubagentHandback" for step in call.scripted.steps for each in step.tools)
    thread.must_hand_back = session.process.mode == "auto" and (hands_back or not was_in_front)
    assignment = Assignment(thread, given["description"], given["prompt"], call.id)
    wants_background = given.get("run_in_background", True) or frontmatter.get("background") is True
    if wants_background and not was_in_front and subagents.may_leave_in_background(session, call.thread):
        return _launch_in_background(call, assignment)
    report = await subagents.run(session, assignment, background=False)
    if thread.api_error:
        raise Impossible(f"The subagent ended early. {thread.api_error}")
    response = {
        "status": "completed",
        "prompt": given["prompt"],
        "agentId": thread.id,
        "agentType": thread.type,
        "content": [{"type": "text", "text": report}] if report else [],
        "resolvedModel": thread.overrides.model,
        "totalDurationMs": 1,
        "totalTokens": 1010,
        "totalToolUseCount": len(thread.tools_used),
        "usage": {"input_tokens": 1000, "output_tokens": 10},
    }
    if thread.must_hand_back:
        response["handback"] = "withheld" if thread.handed_back is None else "send"
    if thread.handed_back is not None:
        response["handbackReport"] = {"text": thread.handed_back}
    return Result(response | await _tidy(call, thread))


def _thread_for(call: ToolCall) -> Thread:
    definitions, named = call.session.configuration.definitions, call.input.get("subagent_type", DEFAULT_AGENT)
    absent = set() if call.session.interactive else {"claude-code-guide"} - definitions.agents.keys()
    kind = definitions.agent_type(named)
    if (kind is None or kind in absent) and call.scripted.recorded is None:
        known = (name for name in (*BUILT_IN_AGENTS, *definitions.agents) if name not in absent)
        raise Impossible(f"There is no agent type {named}. There are {listing(known)}.")
    script = Script(call.scripted.steps)
    return subagents.new_thread(call.session, call.thread, kind or named, script, call.input.get("model"))


@action("SubagentHandback")
async def hand_back(call: ToolCall) -> Result:
    """It ends the subagent, unless a hook holds it, and the report joins Claude's turn
    (handback-ends-the-subagent-and-joins-the-turn)."""
    thread, message = call.thread, call.input["message"]
    thread.last_text = message
    if await Stopping(call.session, thread, is_active=thread.tools_used.count(call.tool.name) > 1).is_held():
        raise Impossible("A SubagentStop hook has held the report back.")
    thread.handed_back = message
    call.session.process.handbacks.append(f'<agent-message from="{thread.id}">\n{message}\n</agent-message>')
    return Result({"success": True, "message": "Report delivered to your caller."}, "The report is delivered.")


async def _tidy(call: ToolCall, thread: Thread) -> Json:
    """An unchanged worktree of git's goes. One from a hook stays (worktree-from-a-hook-outlives-its-subagent)."""
    worktree = thread.worktree
    if worktree and worktree.branch and not any(worktrees.work_in(call.session, worktree)):
        await worktrees.remove(call.session, worktree)
        return {}
    return worktrees.describe(worktree) if worktree else {}


def _launch_in_background(call: ToolCall, assignment: Assignment) -> Result:
    given, thread, file = call.input, assignment.thread, assignment.thread.transcript.path
    subagents.launch(call.session, assignment, afterwards=lambda: _tidy(call, thread))
    launched = {"isAsync": True, "status": "async_launched", "agentId": thread.id, "description": given["description"]}
    about = {"resolvedModel": thread.overrides.model, "prompt": given["prompt"], "outputFile": str(file)}
    return Result(launched | about)


def _spawn_teammate(call: ToolCall, thread: Thread) -> Result:
    """Its events carry its name as their agent_type, and it stays listed once it is idle."""
    session, given, name = call.session, call.input, call.input["name"]
    description, team = given["description"], f"session-{session.conversation.id[:8]}"
    color = _COLORS[sum(job["type"] == "teammate" for job in session.process.running_jobs) % len(_COLORS)]
    thread.type, thread.teammate = name, {"teammate_name": name, "team_name": team}

    async def run() -> None:
        opening = f'<teammate-message teammate_id="team-lead" summary="{description}">'
        prompt = f"{opening}\n{given['prompt']}\n</teammate-message>"
        report = await subagents.run(session, Assignment(thread, description, prompt, call.id), background=True)
        idle = {"type": "idle_notification", "from": name, "idleReason": "available", "result": report}
        opening = f'<teammate-message teammate_id="{name}" color="{color}">'
        session.queue(f"{opening}\n{javascript.stringify(idle)}\n</teammate-message>", "teammate")

    about = {"id": f"t{call.id[-6:]}", "type": "teammate", "status": "running", "description": description}
    session.launch(Job(about, run, stays_listed=True))
    response = {
        "status": "teammate_spawned",
        "prompt": given["prompt"],
        **dict.fromkeys(("agentId", "agent_id"), thread.id),
        **dict.fromkeys(("resolvedModel", "model"), thread.overrides.model),
        **dict.fromkeys(("tmux_session_name", "tmux_window_name", "tmux_pane_id"), "in-process"),
        **({"agent_type": given["subagent_type"]} if "subagent_type" in given else {}),
        "teammate_id": f"{name}@{team}",
        "name": name,
        "color": color,
        "team_name": team,
        "is_splitpane": False,
        "plan_mode_required": False,
        "outputFile": thread.transcript.name,
    }
    return Result(response, f"The teammate {name} is at work.")
