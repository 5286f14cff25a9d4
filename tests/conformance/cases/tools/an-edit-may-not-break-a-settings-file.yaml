description: An Edit that would make a valid settings file invalid is refused before any hook. Write is not checked, nor
  is a file that was invalid already, nor one outside .claude.
project: none
session: {mode: print, permission_mode: bypassPermissions}
files: {sub/.claude/settings.json: '{}', settings.json: '{}'}
steps:
- {user: go}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{{'}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{"hooks": {"Stop": [{"hooks":
        [{"type": "command"}]}]}'}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{"hooks": {"Stpo": []}'}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{"model": 3'}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{"model": "opus"'}
- tools:
  - Write: {file_path: '${PROJECT}/sub/.claude/settings.json', content: '{'}
- tools:
  - Edit: {file_path: '${PROJECT}/sub/.claude/settings.json', old_string: '{', new_string: '{{'}
- tools:
  - Edit: {file_path: '${PROJECT}/settings.json', old_string: '{}', new_string: '{'}
