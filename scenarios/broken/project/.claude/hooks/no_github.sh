# PreToolUse: is meant to refuse GitHub's MCP tools. The script is sound; its place in the settings is not.
echo 'Ask a person to do this on GitHub.' >&2
exit 2
