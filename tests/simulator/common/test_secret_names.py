import pytest

from simulator.common.secret_names import looks_secret

SECRET = """ANTHROPIC_API_KEY GH_TOKEN AWS_SECRET_ACCESS_KEY AWS_ACCESS_KEY_ID PGPASSWORD MYSQL_PWD DB_PASS GITHUB_PAT
    SLACK_WEBHOOK_URL SENTRY_DSN npm_config__authToken apiKey ANTHROPIC_CUSTOM_HEADERS OPENAI_KEY2 BW_SESSION"""
PLAIN = """PWD OLDPWD PATH KEYBOARD MAX_THINKING_TOKENS GIT_AUTHOR_NAME GIT_CONFIG_KEY_0 TOKENIZERS_PARALLELISM _
    CLAUDE_CODE_SESSION_ID CLAUDE_CODE_API_KEY_HELPER_TTL_MS CLAUDE_CODE_SKIP_BEDROCK_AUTH BYPASS MONKEY TOKEN_LIMIT"""


@pytest.mark.parametrize("name", SECRET.split())
def test_secret(name):
    assert looks_secret(name)


@pytest.mark.parametrize("name", PLAIN.split())
def test_not_secret(name):
    assert not looks_secret(name)
