"""Which variables probably hold a secret, judged by name alone."""

import re

# Endings of a word, so that PGPASSWORD counts, and MAX_THINKING_TOKENS and TOKENIZERS_PARALLELISM do not.
_ENDINGS = (
    *("TOKEN", "SECRET", "SECRETS", "PASSWORD", "PASSWORDS", "PASSWD", "PASSPHRASE", "CREDENTIAL", "CREDENTIALS"),
    *("APIKEY", "ACCESSKEY", "SECRETKEY", "PRIVATEKEY", "AUTHKEY", "WEBHOOK", "SSHPASS"),
)
_WORDS = {"KEY", "KEYS", "PASS", "PAT", "AUTH", "AUTHORIZATION", "BEARER", "COOKIE", "CREDS", "DSN", "JWT"}
# A last word that makes the variable a setting about secrets, such as MCP_TOKEN_LIMIT.
_SETTINGS = {"LIMIT", "BUDGET", "COUNT", "THRESHOLD", "TIMEOUT", "TTL", "MS", "ENABLED", "DISABLED", "MODE", "TYPE"}
_KNOWN = re.compile(r".+_PWD|.*CONNECTION_?STRING|.*_HEADERS|(API|AUTH|ACCESS)_TOKENS|BW_SESSION|OP_SESSION_.+")
_HARMLESS = re.compile(
    r"GIT_CONFIG_KEY_\d+|(OLD|INIT|ORIG|ORIGINAL)_PWD|.*PUBLIC_KEY|(.*_)?(SKIP|USE|DISABLE|ENABLE)_.+"
)


# Every name that looks secret holds one of these, which makes for a quick first look at a text.
MENTIONS = (
    *("token", "secret", "pass", "cred", "key", "webhook", "pat", "auth", "bearer", "cookie", "dsn", "jwt", "pwd"),
    *("connection", "headers", "_session"),
)
_CREDENTIAL = re.compile(
    r"(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|AUTHORIZATION|[A-Z]_(PASS|PWD|PAT)|SSHPASS"
    r"|(API|ACCESS|SECRET|PRIVATE|AUTH|SIGNING|ENCRYPTION|MASTER|LICENSE)_?KEY)$"
)


def words_of(name: str) -> list[str]:
    return re.findall(r"[A-Z]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper())


def names_a_credential(name: str) -> bool:
    """Surer than `looks_secret`: not `key`, `auth` or `sort_key`, which programs use for much else."""
    return bool(_CREDENTIAL.search("_".join(words_of(name))))


def looks_secret(name: str) -> bool:
    words = words_of(name)
    if not words or words[-1] in _SETTINGS or _HARMLESS.fullmatch(name.upper()):
        return False
    return bool(_KNOWN.fullmatch(name.upper())) or any(word in _WORDS or word.endswith(_ENDINGS) for word in words)
