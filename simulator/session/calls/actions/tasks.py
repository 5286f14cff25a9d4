"""The task list."""

from simulator.javascript import Json
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.session.task_events import feedback, fire_for
from simulator.tools.results import Result


@action("TaskCreate")
async def create(call: ToolCall) -> Result:
    """A block fails the call, and uses up the task's number (task-created-block-is-the-tool-error)."""
    session = call.session
    session.conversation.task_count += 1
    task = {
        "id": str(session.conversation.task_count),
        "subject": call.input["subject"],
        "description": call.input["description"],
    }
    outcome = await fire_for(session, call.thread, "TaskCreated", task, call.id)
    if outcome.blocked:
        return Result(error=feedback("TaskCreated", outcome).rstrip())
    session.conversation.tasks[task["id"]] = task | {"status": "pending", "blocks": [], "blockedBy": []}
    return Result({"task": task}, f"Task #{task['id']} is created: {task['subject']}")


@action("TaskUpdate")
async def update(call: ToolCall) -> Result:
    """A block leaves the task open, but the call is no error (task-completed-block-keeps-the-task-open)."""
    session, given, task_id = call.session, call.input, call.input["taskId"]
    refused: Json = {"success": False, "taskId": task_id, "updatedFields": []}
    if (task := session.conversation.tasks.get(task_id)) is None:
        return Result(refused | {"error": "Task not found"}, "Task not found")
    changes: Json = {
        key: given[key]
        for key in ("subject", "description", "activeForm", "owner", "metadata", "status")
        if key in given
    }
    if call.thread.teammate and given.get("status") == "in_progress" and "owner" not in task | changes:
        changes = {"owner": call.thread.teammate["teammate_name"]} | changes
    changes = {key: value for key, value in changes.items() if task.get(key) != value}
    if changes.get("status") == "completed":
        outcome = await fire_for(session, call.thread, "TaskCompleted", task, call.id)
        if outcome.blocked:
            return Result(refused | {"error": (text := feedback("TaskCompleted", outcome))}, text)
    for key, other_key in (("blocks", "blockedBy"), ("blockedBy", "blocks")):
        if added := [other for other in given.get(f"add{key[0].upper()}{key[1:]}", ()) if other not in task[key]]:
            changes[key] = task[key] + added
            for other in (
                session.conversation.tasks[other] for other in map(str, added) if other in session.conversation.tasks
            ):
                other[other_key] = [*other[other_key], task_id]
    response: Json = {"success": True, "taskId": task_id, "updatedFields": list(changes)}
    if "status" in changes:
        response["statusChange"] = {"from": task["status"], "to": changes["status"]}
    task |= changes
    if task["status"] == "deleted":
        del session.conversation.tasks[task_id]
        for other in session.conversation.tasks.values():
            other |= {key: [linked for linked in other[key] if linked != task_id] for key in ("blocks", "blockedBy")}
        response["updatedFields"] = ["deleted"]
    return Result(response, f"Task #{task_id} is updated")


@action("TaskGet")
async def get(call: ToolCall) -> Result:
    task = call.session.conversation.tasks.get(call.input["taskId"])
    keys = ("id", "subject", "description", "status", "blocks", "blockedBy")
    return Result({"task": task and {key: task[key] for key in keys}})


@action("TaskList")
async def list_all(call: ToolCall) -> Result:
    tasks = call.session.conversation.tasks
    still_open = {task_id for task_id, task in tasks.items() if task["status"] != "completed"}
    rows = [
        {key: task[key] for key in ("id", "subject", "status", "owner") if key in task}
        | {"blockedBy": [other for other in task["blockedBy"] if str(other) in still_open]}
        for task in tasks.values()
    ]
    return Result({"tasks": rows})


@action("TodoWrite")
async def write_todos(call: ToolCall) -> Result:
    old, call.session.conversation.todos = call.session.conversation.todos, call.input["todos"]
    return Result({"oldTodos": old, "newTodos": call.input["todos"]}, "The list is updated.")
