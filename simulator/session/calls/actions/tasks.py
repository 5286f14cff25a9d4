"""The task list."""

from simulator.common.javascript import Json
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.session.task_events import feedback, fire_for
from simulator.tools.results import Result


@action("TaskCreate")
async def create(call: ToolCall) -> Result:
    """A block fails the call, and uses up the task's number (task-created-block-is-the-tool-error)."""
    conversation, given = call.session.conversation, call.input
    conversation.task_count += 1
    task = {"id": str(conversation.task_count), "subject": given["subject"], "description": given["description"]}
    outcome = await fire_for(call.session, call.thread, "TaskCreated", task, call.id)
    if outcome.blocked:
        return Result(error=feedback("TaskCreated", outcome).rstrip())
    conversation.tasks[task["id"]] = task | {"status": "pending", "blocks": [], "blockedBy": []}
    return Result({"task": task}, f"Task #{task['id']} is created: {task['subject']}")


@action("TaskUpdate")
async def update(call: ToolCall) -> Result:
    """A block leaves the task open, but the call is no error (task-completed-block-keeps-the-task-open)."""
    tasks, given, task_id = call.session.conversation.tasks, call.input, call.input["taskId"]
    refused: Json = {"success": False, "taskId": task_id, "updatedFields": []}
    if (task := tasks.get(task_id)) is None:
        return Result(refused | {"error": "Task not found"}, "Task not found")
    keys = ("subject", "description", "activeForm", "owner", "metadata", "status")
    changes: Json = {key: given[key] for key in keys if key in given}
    if call.thread.teammate and given.get("status") == "in_progress" and "owner" not in task | changes:
        changes = {"owner": call.thread.teammate["teammate_name"]} | changes
    changes = {key: value for key, value in changes.items() if task.get(key) != value}
    if changes.get("status") == "completed":
        outcome = await fire_for(call.session, call.thread, "TaskCompleted", task, call.id)
        if outcome.blocked:
            return Result(refused | {"error": (text := feedback("TaskCompleted", outcome))}, text)
    for key, other_key in (("blocks", "blockedBy"), ("blockedBy", "blocks")):
        if added := [other for other in given.get(f"add{key[0].upper()}{key[1:]}", ()) if other not in task[key]]:
            changes[key] = task[key] + added
            for other in (tasks[other] for other in map(str, added) if other in tasks):
                other[other_key] = [*other[other_key], task_id]
    response: Json = {"success": True, "taskId": task_id, "updatedFields": list(changes)}
    if "status" in changes:
        response["statusChange"] = {"from": task["status"], "to": changes["status"]}
    task |= changes
    if task["status"] == "deleted":
        del tasks[task_id]
        for other in tasks.values():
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
