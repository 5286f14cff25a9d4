"""The Agent tool: subagents in the foreground and the background, and teammates."""

import os

from simulator import javascript, models
from simulator.configuration.definitions import BUILT_IN_AGENTS
from simulator.configuration.document import as_list
from simulator.javascript import Json
from simulator.session import instructions
from simulator.session.actions import skills, worktrees
from simulator.session.script import Script
from simulator.session.stopping import Stopping
from simulator.session.thread import Job, Thread, task_notification
from simulator.session.transcript import Transcript
from simulator.session.use import Use
from simulator.tools.files import Impossible
from simulator.tools.results import Result
from simulator.trace.entries import AgentBegan, AgentEnded
from simulator.wording import listing

_COLORS = ("blue", "green", "yellow", "purple", "orange", "pink", "cyan", "red")


async def launch(use: Use) -> Result:
    session, given = use.session, use.input
    thread = _thread_for(use)
    frontmatter = thread.definition.frontmatter if thread.definition else {}
    if given.get("name") and session.interactive and session.is_set("CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"):
        return _spawn_teammate(use, thread)
    if given.get("isolation", frontmatter.get("isolation")) == "worktree":  # worktree-isolates-a-subagent-with-git
        thread.worktree = await worktrees.create(session, f"agent-{thread.id}", use.id)
        thread.cwd = thread.worktree.path
    thread.must_hand_back = session.mode == "auto"
    # background-is-the-default-and-reports-as-a-prompt
    wants_background = given.get("run_in_background", True) or frontmatter.get("background") is True
    if wants_background and not use.thread.id and not session.is_set("CLAUDE_CODE_DISABLE_BACKGROUND_TASKS"):
        return _launch_in_background(use, thread)
    report = await _run(use, thread, given["prompt"], background=False)
    if thread.api_error:
        raise Impossible(f"The subagent ended early. {thread.api_error}")
    response = {
        "status": "completed",
        "prompt": given["prompt"],
        "agentId": thread.id,
        "agentType": thread.type,
        "content": [{"type": "text", "text": report}] if report else [],
        "resolvedModel": thread.model,
        "totalDurationMs": 1,
        "totalTokens": 1010,
        "totalToolUseCount": len(thread.tools_used),
        "usage": {"input_tokens": 1000, "output_tokens": 10},
    }
    if thread.must_hand_back:
        response["handback"] = "withheld" if thread.handed_back is None else "send"
    if thread.handed_back is not None:
        response["handbackReport"] = {"text": thread.handed_back}
    return Result(response | await _tidy(use, thread))


def _thread_for(use: Use) -> Thread:
    session, kind = use.session, use.input.get("subagent_type", "general-purpose")
    defined = session.configuration.definitions.agents
    if kind not in defined and kind not in BUILT_IN_AGENTS and use.call.recorded is None:
        raise Impossible(f"There is no agent type {kind}. There are {listing([*BUILT_IN_AGENTS, *defined])}.")
    definition, agent_id = defined.get(kind), f"a{os.urandom(8).hex()}"
    frontmatter = definition.frontmatter if definition else {}
    setting = session.host.variable("CLAUDE_CODE_SUBAGENT_MODEL") or use.input.get("model") or frontmatter.get("model")
    inherited = use.thread.model or session.model
    # An alias of the parent's own family keeps the parent's model.
    inherits = setting in (None, "inherit") or f"claude-{setting}-" in inherited
    mode = str(frontmatter.get("permissionMode") or "")
    # an-agent-cannot-give-itself-bypass
    is_fixed = session.mode in ("bypassPermissions", "acceptEdits", "auto") or mode == "bypassPermissions"
    main = session.main.transcript
    path = main.path.with_suffix("") / "subagents" / f"agent-{agent_id}.jsonl"
    return Thread(
        script=Script(use.call.steps),
        transcript=Transcript(path, main.common | {"isSidechain": True, "agentId": agent_id}),
        cwd=use.thread.cwd,
        id=agent_id,
        type=kind,
        definition=definition,
        model=inherited if inherits else models.resolve(str(setting)),
        mode=use.thread.mode if is_fixed else mode or use.thread.mode,
        effort=frontmatter["effort"] if frontmatter.get("effort") in models.EFFORTS else use.thread.effort,
    )


async def _run(use: Use, thread: Thread, prompt: str, background: bool) -> str:
    """Gives back its report."""
    from simulator.session.turn import converse  # its turn is made of calls like the one that started it

    session, description = use.session, use.input["description"]
    began = AgentBegan(
        agent=str(thread.type), description=description, background=background, agent_id=thread.id, call_id=use.id
    )
    session.recorder.emit(began)
    # A frontmatter SubagentStart hook never runs (frontmatter-hooks-last-while-the-subagent-runs).
    definition, thread.definition = thread.definition, None
    outcome = await session.fire("SubagentStart", {}, thread)
    thread.definition = definition
    if thread.type not in ("Explore", "Plan"):
        await instructions.load_at_start(session, thread, None)
    session.add(thread, prompt, "prompt")
    for name in as_list(definition.frontmatter.get("skills")) if definition else ():  # an-agent-preloads-its-skills
        if skill := skills.find_skill(session, str(name)):
            session.add(thread, skill.body, "skill")
    session.tell(thread, *outcome.for_claude)
    skills.announce(session, thread)
    await converse(session, thread)
    session.checks.not_reached(thread.script.drop_replies())
    report = thread.api_error or thread.last_text
    if thread.must_hand_back:
        report = (
            "The subagent's report is delivered by SubagentHandback."
            if thread.handed_back is not None
            else "The subagent handed back no report."
        )
    session.recorder.emit(AgentEnded(report=report, agent_id=thread.id, call_id=use.id))
    return report


async def hand_back(use: Use) -> Result:
    """handback-ends-the-subagent-and-joins-the-turn"""
    thread, message = use.thread, use.input["message"]
    thread.last_text = message
    if await Stopping(use.session, thread, is_active=thread.tools_used.count(use.tool.name) > 1).is_held():
        raise Impossible("A SubagentStop hook has held the report back.")
    thread.handed_back = message
    use.session.handbacks.append(f'<agent-message from="{thread.id}">\n{message}\n</agent-message>')
    return Result({"success": True, "message": "Report delivered to your caller."}, "The report is delivered.")


async def _tidy(use: Use, thread: Thread) -> Json:
    """An unchanged worktree of git's goes. One from a hook stays (worktree-from-a-hook-outlives-its-subagent)."""
    worktree = thread.worktree
    if worktree and worktree.branch and not any(worktrees.work_in(use.session, worktree)):
        await worktrees.remove(use.session, worktree)
        return {}
    return worktrees.describe(worktree) if worktree else {}


def _launch_in_background(use: Use, thread: Thread) -> Result:
    session, given, file = use.session, use.input, thread.transcript.path

    async def run() -> None:
        report = await _run(use, thread, given["prompt"], background=True)
        await _tidy(use, thread)
        summary = f'Agent "{given["description"]}" finished'
        session.queued_prompts.append(
            (task_notification(str(thread.id), use.id, file, "completed", summary, report), "task")
        )

    about = {"description": given["description"], "agent_type": thread.type}
    session.launch(Job({"id": thread.id, "type": "subagent", "status": "running", **about}, run))
    launched = {"isAsync": True, "status": "async_launched", "agentId": thread.id, "description": given["description"]}
    return Result(launched | {"resolvedModel": thread.model, "prompt": given["prompt"], "outputFile": str(file)})


def _spawn_teammate(use: Use, thread: Thread) -> Result:
    """Its events carry its name as their agent_type, and it stays listed once it is idle."""
    session, given, name = use.session, use.input, use.input["name"]
    team = f"session-{session.id[:8]}"
    color = _COLORS[sum(job["type"] == "teammate" for job in session.running_jobs) % len(_COLORS)]
    thread.type, thread.teammate = name, {"teammate_name": name, "team_name": team}

    async def run() -> None:
        opening = f'<teammate-message teammate_id="team-lead" summary="{given["description"]}">'
        report = await _run(use, thread, f"{opening}\n{given['prompt']}\n</teammate-message>", background=True)
        idle = javascript.stringify(
            {"type": "idle_notification", "from": name, "idleReason": "available", "result": report}
        )
        session.queued_prompts.append(
            (f'<teammate-message teammate_id="{name}" color="{color}">\n{idle}\n</teammate-message>', "teammate")
        )

    about = {"id": f"t{use.id[-6:]}", "type": "teammate", "status": "running", "description": given["description"]}
    session.launch(Job(about, run, stays_listed=True))
    response = {
        "status": "teammate_spawned",
        "prompt": given["prompt"],
        **dict.fromkeys(("agentId", "agent_id"), thread.id),
        **dict.fromkeys(("resolvedModel", "model"), thread.model),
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
