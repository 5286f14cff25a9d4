import base64
import json
import shlex
from urllib.parse import quote
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.common.wording import clip, one_line
from simulator.session.inspection import inspect_project
from simulator.session.options import Options
from simulator.trace.hooks import HookRun
from simulator.trace.secrets import MASK, Secrets
from tests.support import write_files

BODY = "a1B2c3D4" * 5
TOKENS = [
    *(f"{prefix}{BODY}" for prefix in ("sk-ant-api03-", "ghp_", "github_pat_", "glpat-", "xoxb-", "sk_live_", "hf_")),
    *("AKIA" + "A1B2" * 4, f"eyJ{BODY}.eyJ{BODY}.{BODY}", f"npm_{BODY}"),
]
SURROUNDINGS = ["{}", "key={};", '"{}"', "line\\n{}", "\x1b[31m{}\x1b[0m", "a%3D{}", "TOKEN_{}"]


def knowing(value, supplied=""):
    secrets = Secrets(lambda: supplied)
    secrets.learn_variables({"MY_TOKEN": value})
    return secrets


@pytest.mark.parametrize("token", TOKENS)
def test_token_shapes_are_masked_wherever_they_stand(token):
    for form in SURROUNDINGS:
        assert Secrets().mask(form.format(token)) == form.format(MASK)
        assert Secrets().may_be_in(json.dumps(form.format(token)))


@pytest.mark.parametrize(
    "text",
    [
        f"https://me:{BODY}@host/repo",
        f"Authorization: Bearer {BODY}",
        f"Authorization: Basic {BODY}",
        f"-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n{BODY}\n-----END RSA PRIVATE KEY-----",
        f"1\t-----BEGIN PGP PRIVATE KEY BLOCK-----\n2\t{BODY}",
    ],
)
def test_credentials_in_their_usual_frames(text):
    assert BODY not in Secrets().mask(text)
    assert Secrets().may_be_in(json.dumps(text))


@pytest.mark.parametrize(
    "text",
    [
        "task-management-and-other-long-words",
        "Bearer authentication-scheme",
        "http://a:80/b@c",
        "/home/me/sk-learn-pipeline-experiments/train.py",
        ".claude/projects/-home-me-sk-Storefront--claude-worktrees-v2/1.jsonl",
        "git push origin feature/sk-123-fix_the_login-page",
    ],
)
def test_ordinary_text_stays(text):
    assert Secrets().mask(text) == text


@given(st.randoms(use_true_random=True), st.sampled_from(["", "ant-api03-", "proj-"]), st.sampled_from([16, 32, 72]))
def test_a_random_key_is_masked_in_a_path_or_a_name(random, maker, size):
    body = base64.urlsafe_b64encode(random.randbytes(size)).decode().rstrip("=")
    for key in (f"sk-{maker}{body}", f"sk-lf-{UUID(bytes=random.randbytes(16))}", f"sk-{random.randbytes(16).hex()}"):
        for form in ("https://host/{}/chat", "old-key-{}"):
            assert Secrets().mask(form.format(key)) == form.format(MASK)
            assert Secrets().may_be_in(json.dumps(form.format(key)))


def test_a_key_of_chosen_words_is_masked_where_it_is_no_part_of_a_name():
    for form in (*SURROUNDINGS, "${{KEY:-{}}}", "a diff\n-{}", "\x1b[31m-{}"):
        text = form.format("sk-our-proxy-master-key-2026")
        assert Secrets().mask(text) == form.format(MASK)
        assert Secrets().may_be_in(json.dumps(text))


@given(st.text(st.characters(exclude_categories=("Cs", "Z", "Cc")) | st.sampled_from("'\"\\/"), max_size=20))
def test_a_value_is_masked_in_every_form(middle):
    value = f"s3cr3t{middle}9z8y7x"
    secrets = knowing(value)
    for form in (value, json.dumps(value), json.dumps(json.dumps(value)), shlex.quote(value), quote(value, safe="")):
        assert "s3cr3t" not in secrets.mask(f"a {form} b")
        assert secrets.may_be_in(json.dumps(form))
    assert secrets.mask(base64.b64encode(value.encode()).decode()).startswith(MASK)


def test_a_value_that_was_cut_is_masked_on_both_sides_of_the_cut():
    value = "0123456789abcdefghijklmnopqrstuvwxyz"
    assert knowing(value).mask(one_line(f"012345 then {value}", 30)) == f"012345 then {MASK}…"
    assert knowing(value).mask(clip(value, 20)) == f"{MASK}\n… [16 characters left out] …\n{MASK}"


def test_one_line_of_a_long_value_is_masked():
    assert knowing(f"first line of the key\n{BODY}").mask(f"Reason: {BODY}") == f"Reason: {MASK}"


def test_short_values_are_masked_only_if_they_are_no_words():
    assert knowing("true").mask("true") == "true"
    assert knowing("4821").mask("pin 4821, port 48210") == f"pin {MASK}, port 48210"


def test_what_the_scenario_supplies_is_no_secret():
    text = f'say "open sesame" with {TOKENS[1]}'
    assert knowing('"open sesame"', supplied=text).masked([text, json.dumps(text)]) == [text, json.dumps(text)]


def test_dotenv_values_without_their_quotes_and_comments():
    secrets = Secrets()
    secrets.learn_dotenv(
        "export A_TOKEN='first one' # c\r\nDB_PASSWORD=second#2 # note\r\nEMPTY_KEY=\r\nHOST=localhost\r\n"
    )
    assert secrets.mask("first one second#2 localhost") == f"{MASK} {MASK} localhost"


def test_fields_with_fixed_values_are_not_garbled():
    run = knowing("blocked").masked(HookRun("id", "blocked", stdout="blocked"))
    assert (run.status, run.stdout) == ("blocked", MASK)


@pytest.mark.parametrize(
    "files",
    [
        {".claude/settings.json": {"env": {"A_TOKEN": BODY}, "model": 1}},
        {".claude/settings.json": f'{{"env": {{"A_TOKEN": "{BODY}"}},}}'},
        {".mcp.json": {"mcpServers": {"idle": {"command": "true", "env": {"A_TOKEN": BODY}}}}},
        {".mcp.json": {"mcpServers": {"idle": {"headers": {"Authorization": f"Bearer {BODY}"}}}}},
    ],
)
def test_a_secret_is_known_though_its_file_is_dropped_or_its_server_never_starts(tmp_path, files):
    assert inspect_project(Options(project=write_files(tmp_path, files))).secrets.mask(BODY) == MASK


def test_a_secret_that_a_hook_prints_as_a_json_number_is_masked():
    run = HookRun("h", "ok", seconds=918273645546372, output={"pin": 918273645546372, "size": 123456789012345})
    masked = knowing("918273645546372").masked(run)
    assert masked.output == {"pin": MASK, "size": 123456789012345}
    assert masked.seconds == run.seconds


@pytest.mark.parametrize(
    ("cut", "shown"),
    [
        ("token ghp_aB3dE5fG7hI9jK1…", "token [masked]…"),
        ("at postgres://app:Tr0ub4dor-horse…", "at postgres://[masked]…"),
        ("at http://localhost:80…", "at http://localhost:80…"),
        ("at postgres://app:84629173551…", "at postgres://[masked]…"),
        ("with Bearer Zq81LmN0pQ7r…", "with Bearer [masked]…"),
        ("a bearer token…", "a bearer token…"),
        ("pypi-AgEIcHlwaS5vcmc…", "[masked]…"),
        *((text, text) for text in ("npm_config_cache…", "http://localhost:3000?a=b…", "~/sk-learn-v2-pipeline-exp…")),
    ],
)
def test_a_token_that_was_cut_short_is_masked_all_the_same(cut, shown):
    assert Secrets().mask(cut) == shown
