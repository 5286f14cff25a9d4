"""The settings files: which there are, which survive, and how their values combine."""

import re
from pathlib import Path
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.javascript import Json, KeyPath, as_text
from simulator.common.modes import RESTRICTING, Mode
from simulator.common.wording import listing
from simulator.configuration.document import Document, as_list, as_object, form_lacking, json_document, read_json
from simulator.configuration.hook_block import HookBlock, switched_off
from simulator.configuration.places import Places
from simulator.configuration.policy_sources import read_preferences
from simulator.configuration.rule_validity import why_skipped
from simulator.trace.hooks import Hook, Problem, SkippedRule, Source

_KNOWN: dict[type | tuple[str, ...], str] = {
    bool: """disableAllHooks allowManagedHooksOnly allowManagedPermissionRulesOnly enableAllProjectMcpServers
        includeCoAuthoredBy respectGitignore alwaysThinkingEnabled spinnerTipsEnabled autoMemoryEnabled
        sandbox.enabled""",
    str: "model agent apiKeyHelper outputStyle language plansDirectory",
    int: "cleanupPeriodDays",
    list: """allowedHttpHookUrls httpHookAllowedEnvVars enabledMcpjsonServers disabledMcpjsonServers availableModels
        companyAnnouncements permissions.allow permissions.ask permissions.deny permissions.additionalDirectories""",
    dict: "env permissions enabledPlugins extraKnownMarketplaces pluginConfigs statusLine sandbox attribution",
    get_args(Mode): "permissions.defaultMode",
}
_NEVER_SET = ("CLAUDE_CODE_REMOTE", "CLAUDE_CODE_ACCOUNT_UUID", "CLAUDE_CODE_PROJECT_DIR_NAME")
_NOT_FOR_PROJECTS = re.compile(
    r"HOME|TMPDIR|TMP|TEMP|XDG_\w+_HOME|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(TMPDIR|SYNC_\w+|PLUGIN_\w+_DIR|PROCESS_WRAPPER)"
)
UNTRUSTED = "The folder is not trusted"


class SettingsFile(Struct):
    source: Source
    file: Path
    value: Json  # empty if the file is dropped
    hooks: list[Hook]
    problems: list[Problem]
    written: Json  # also if the file is dropped
    skipped_rules: list[SkippedRule]  # under ask and deny


def settings_paths(places: Places) -> list[tuple[Source, Path]]:
    """Lowest precedence first. A file need not exist."""
    own: list[tuple[Source, Path]] = [
        ("user", places.user / "settings.json"),
        ("project", places.project / ".claude/settings.json"),
        ("local", places.project / ".claude/settings.local.json"),
    ]
    if places.repository and places.repository != places.project:  # a-subfolder-takes-only-local-settings-from-the-top
        own.append(("local", places.repository / ".claude/settings.local.json"))
    paths = [(source, path) for source, path in own if source in places.sources]
    paths += [("flag", path) for path in places.flag_settings]
    if places.managed:
        drop_ins = sorted((places.managed / "managed-settings.d").glob("[!.]*.json"))
        paths += [("managed", path) for path in (places.managed / "managed-settings.json", *drop_ins)]
    return paths + [("managed", path) for path in reversed(_outranking(places))]


def _outranking(places: Places) -> list[Path]:
    return [path for path in (places.server_policy, *places.preferences) if path]


def with_one_policy(files: list[SettingsFile], places: Places) -> list[SettingsFile]:
    """Managed sources do not add up: the strongest that holds a key is used, and of the others only `env`."""
    in_use = next((file for file in reversed(files) if file.file in _outranking(places) and file.value), None)
    if in_use is None:
        return files
    cause = f"{in_use.file} holds policy, and Claude Code uses only its strongest managed source"

    def set_aside(file: SettingsFile) -> SettingsFile:
        problem = Problem("not-loaded", places.locate(file.file), cause, "Of this file, only `env` counts.")
        hooks = [switched_off(hook, "dropped", cause) for hook in file.hooks]
        return replace(
            file, value={"env": file.value.get("env", {})}, hooks=hooks, problems=[problem], skipped_rules=[]
        )

    return [set_aside(f) if f.source == "managed" and f.value and f is not in_use else f for f in files]


def read_settings(source: Source, file: Path, places: Places) -> SettingsFile | None:
    read = read_preferences if file in places.preferences else read_json
    if (document := read(file, places)) is None:
        return None
    block = HookBlock(document, source).read()
    value, wrong = document.value, _wrong_types(document)
    if source == "managed":  # it loses only what is wrong (bad-guard-hook-drops-plugin-and-managed-hooks-too)
        block.finish()
        for keys, problem in wrong:
            del (value[str(keys[0])] if len(keys) > 1 else value)[str(keys[-1])]
            block.problems.append(problem)
        value = {} if document.fault else value
    else:
        for _, problem in wrong:
            block.drop_all(problem)
        value = value if block.finish("its permission rules, env and other settings") else {}
    env = as_object(value.get("env"))
    if ignored := [name for name in env if _is_ignored(name, source)]:
        value = value | {"env": {name: text for name, text in env.items() if name not in ignored}}
        cause = f"{listing(ignored)} cannot be set in {source} settings"
        block.problems.append(
            Problem("not-loaded", document.locate("env", ignored[0]), cause, "Hooks do not get that.")
        )
    if source in places.untrusted:
        value = _without_grants(value, document, block.problems)
    if source == "managed" and "policyHelper" in value:
        cause, loss = "hooksim does not run the policyHelper", "The policy that it gives Claude Code was not read."
        block.problems.append(Problem("policy-not-read", document.locate("policyHelper"), cause, loss))
    return SettingsFile(source, file, value, block.hooks, block.problems, document.value, _skipped(value, document))


def _skipped(value: Json, document: Document) -> list[SkippedRule]:
    return [
        SkippedRule(text, behavior, document.locate("permissions", behavior, index), why)
        for behavior in RESTRICTING
        for index, text in enumerate(as_list(as_object(value.get("permissions")).get(behavior)))
        if isinstance(text, str) and (why := why_skipped(text, behavior))
    ]


def _without_grants(value: Json, document: Document, problems: list[Problem]) -> Json:
    """What widens access waits for trust (an-untrusted-folder-grants-nothing, tracked-local-settings-need-trust)."""
    permissions = dict(as_object(value.get("permissions")))
    kept = value | {"permissions": permissions}
    for keys in (("permissions", "allow"), ("permissions", "additionalDirectories"), ("extraKnownMarketplaces",)):
        if (permissions if len(keys) > 1 else kept).pop(keys[-1], None):
            loss = f"Claude Code ignores `{'.'.join(keys)}`."
            problems.append(Problem("not-loaded", document.locate(*keys), UNTRUSTED, loss))
    return kept


def fault_in_settings(text: str, places: Places) -> str | None:
    document = json_document(text.removeprefix("\ufeff"), Path("settings.json"), places)
    block = HookBlock(document, "user").read()
    block.finish()
    return next((problem.cause for problem in (*block.problems, *(found for _, found in _wrong_types(document)))), None)


def _is_ignored(variable: str, source: Source) -> bool:
    """Some variables are not for settings to change (a-project-cannot-move-the-home-or-the-temporary-folder)."""
    return variable in _NEVER_SET or (source in ("project", "local") and bool(_NOT_FOR_PROJECTS.fullmatch(variable)))


def _wrong_types(document: Document) -> list[tuple[KeyPath, Problem]]:
    found: list[tuple[KeyPath, Problem]] = []
    for wanted, names in _KNOWN.items():
        for name in names.split():
            *outer, key = name.split(".")
            holder = as_object(document.value.get(outer[0])) if outer else document.value
            if key in holder and (form := form_lacking(holder[key], wanted)):
                cause, place = f"`{name}` must be {form}", document.locate(*outer, key)
                problem = Problem("invalid-setting", place, cause, "Claude Code ignores it.", file=document.name)
                found.append(((*outer, key), problem))
    return found


class Settings(Struct):
    files: list[SettingsFile]  # lowest precedence first

    def only(self, *sources: Source) -> "Settings":
        return Settings([file for file in self.files if file.source in sources])

    @property
    def disables_hooks(self) -> bool:
        """A project's shared file is heard only if it switches hooks off (a-project-cannot-switch-hooks-back-on)."""
        heard = [file for file in self.files if file.source != "project" or file.value.get("disableAllHooks")]
        return bool(Settings(heard).get("disableAllHooks"))

    @property
    def mode_to_try_in(self) -> Literal["default", "acceptEdits"]:
        """For calls that hooksim makes up. Where sessions start in acceptEdits, many a call has no prompt behind it."""
        return "acceptEdits" if self.get("permissions", "defaultMode") == "acceptEdits" else "default"

    @property
    def sandbox_skips_prompts(self) -> bool:
        return bool(self.get("sandbox", "enabled")) and self.get("sandbox", "autoAllowBashIfSandboxed") is True

    def of_rules(self) -> "Settings":
        """Those whose permission rules count."""
        managed = self.only("managed")
        return managed if managed.get("allowManagedPermissionRulesOnly") else self

    def locks(self, kind: Literal["hooks", "skills", "agents", "mcp"]) -> bool:
        """Whether policy takes these only from plugins and from itself (plugin-only-customization)."""
        locked = self.only("managed").each("strictPluginOnlyCustomization")
        return any(value is True or kind in as_list(value) for value in locked)

    def variable(self, name: str, places: Places) -> str:
        """As Claude Code itself sees it."""
        return self.env().get(name, places.variables.get(name, ""))

    def each(self, *keys: str) -> list[Any]:
        """The value under these keys in every file that has one."""
        values: list[Any] = [file.value for file in self.files]
        for key in keys:
            values = [value[key] for value in values if key in as_object(value)]
        return values

    def get(self, *keys: str) -> Any:
        return next(reversed(self.each(*keys)), None)

    def joined(self, *keys: str) -> list[str] | None:
        """Lists add up across files. None where no file has one."""
        lists = self.each(*keys)
        return [item for items in lists for item in as_list(items) if isinstance(item, str)] if lists else None

    def merged(self, *keys: str) -> Json:
        return {key: item for value in self.each(*keys) for key, item in as_object(value).items()}

    def env(self) -> dict[str, str]:
        variables = {name: as_text(value) for name, value in self.merged("env").items()}
        return {name: text for name, text in variables.items() if name and "=" not in name and "\0" not in name + text}
