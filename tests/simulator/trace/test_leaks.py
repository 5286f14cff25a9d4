"""Secrets that only a hook's own text, its output or a .env file deep in the project tells of."""

import json

import pytest

from simulator.trace import dotenv
from simulator.trace.assignments import assigned_secrets
from simulator.trace.file import dump_trace
from simulator.trace.secrets import MAX_ASSIGNED, Secrets
from tests.support import hooksim, on, played, write_files

GIVEN = [
    *(
        'API_TOKEN="@"',
        "API_TOKEN=@",
        "export DB_PASSWORD='@'",
        "local api_key=@",
        "+ SLACK_TOKEN=@",
        "A=1 B_SECRET=@ run",
    ),
    *('declare -x GH_TOKEN="@"', "${API_TOKEN:-@}", "+ export 'API_TOKEN=@'", "+ API_TOKEN=$'@'", "a\\nAPI_TOKEN=@\\n"),
    *('API_KEY = "@"', "api_key: str = '@'", 'Client(api_key="@")', 'os.environ["API_TOKEN"] = "@"', 'token := "@"'),
    *('os.getenv("API_TOKEN", "@")', 'os.getenv("API_TOKEN") or "@"', "const apiKey = `@`;", "{ authToken: '@' }"),
    *('process.env.API_TOKEN || "@"', '{"password": "@"}', '{\\"client_secret\\":\\"@\\"}', ":password => '@'"),
    *("db:\n  password: @\n", "-H 'X-Api-Key: @'", '-H "Authorization: Bearer @"', "Authorization: token @"),
    *('{"Authorization": "Bearer @"}', "run --token=@", "run --api-key '@'", '["--token", "@"]', "curl -u me:@ host"),
    "https://host/a?b=1&access_token=@&c=2",
    *('curl -u me:"@" host', 'curl -u \\"me:@\\" host', "mongo -u me -p @ shop", "mosquitto_pub -u me -P @"),
    *("./mysql -p@", "/opt/mysql.exe -p@", "$MYSQL_CMD -p@", "mariadb-backup -p@", "unrar x -p@ a.rar"),
    *("mysql -u root -p@ shop", "$MYSQL -p'@' shop", "mysqldump -p@|gzip", "sshpass -p @ ssh -p 2222 host"),
    *('docker login -u me -p "@" host', "mongosh --password @", "redis-cli -h host -a @ ping", "sqlcmd -S db -P @"),
    *('{"command": "mysql -p\\"@\\" shop"}', "curl -s \\\n  -u 'me:@' host"),
]


@pytest.mark.parametrize("value", ["s3cr3t-Value99", "swordfish"])
@pytest.mark.parametrize("form", GIVEN)
def test_a_value_given_to_a_secret_name_is_found(form, value):
    assert set(assigned_secrets(form.replace("@", value))) == {value}


@pytest.mark.parametrize("form", ["run --token @ now", "Using token: @ for this", "key = '@'", "STRIPE_KEY=@"])
def test_in_a_looser_form_it_must_look_random(form):
    assert list(assigned_secrets(form.replace("@", "a1B2c3D4e5"))) == ["a1B2c3D4e5"]
    assert list(assigned_secrets(form.replace("@", "whatever"))) == []


@pytest.mark.parametrize("value", ["pa$$w0rd!", "correct horse battery", "12345678", "a;b&c(d)1", "/Ab3+x/Yz9=="])
@pytest.mark.parametrize("form", ["DB_PASSWORD='@'", "tell --password '@' now", "mysql -p'@' shop"])
def test_a_password_may_hold_anything(form, value):
    assert list(assigned_secrets(form.replace("@", value))) == [value]


@pytest.mark.parametrize(
    "text",
    [
        *("API_KEY=${API_KEY}", 'TOKEN="$OTHER_TOKEN"', "TOKEN=$(cat file)", 'token = os.environ["X_TOKEN"]'),
        *('token = os.getenv("API_TOKEN")', "const token = process.env.API_TOKEN;", "token = other_value"),
        *("post(token=my_token)", "    api_key=settings_key,", "token: string", "token: Optional[str] = None"),
        *('"Authorization": f"Bearer {token}"', '-H "Authorization: Bearer $TOKEN"', "token: ${{ secrets.TOKEN }}"),
        *(
            "SECRET_FILE=secrets2024",
            "PRIVATE_KEY=~/.ssh/id_ed25519",
            'SECRET = "AKIA[0-9A-Z]{16}"',
            "MAX_TOKEN=100000",
        ),
        *('key = "tool_input"', 'sort_key = "modified"', '["secret", "id_ed25519"]', "Missing token: please set it"),
        *('{"password": "Hardcoded password found"}', '{"token": "GITHUB_TOKEN"}', "Token: expired", "auth: success"),
        *(
            'if token == "command1":',
            'API_KEY="<your key>"',
            "API_KEY=your-key-here",
            "TOKEN=xxxxxxxx",
            "TOKEN=[masked]",
        ),
        *(
            'API_KEY = "api_key"',
            "use --token instead",
            "TOKEN=\nexample1234",
            "TOKEN= command1234",
            "secret = data.sha256",
            'Client(api_key="ollama")',
            "auth: httpx2.Auth | None",
        ),
        *("mysql -u root -p shop_db", 'mysql -p"$DB_PASSWORD"', "mysql -P3306 --protocol=tcp", "docker run -p 8080:80"),
        *("sshpass -f file ssh -p 2222 host", "mysql shop; mkdir -pv build1", "grep -E 'mysql .* -p[^ ]+'"),
        *(
            "curl -u me:$PASSWORD host",
            "gzip build && grep -P pattern1",
            "docker run --name mongo -p 27017:27017",
            "gcc mysql.c -pthread",
            "docker run --network mysql -p3306:3306",
            "curl -u user:password host; curl -u me:<token> host",
            "pytest tests/mongo -p no:cacheprovider",
            "curl x; docker run -u 1000:1000",
            "grep zipcode -P 'a b c'",
            "docker compose -f a.mongo.yml -p backend",
        ),
    ],
)
def test_a_reference_or_an_ordinary_word_is_no_secret(text):
    assert list(assigned_secrets(text)) == []


@pytest.mark.parametrize("value", ["Xk9&mQ2pLw7z", "Zq81%sLmWx", "-Zq[81];LmWx7", "correcthorserunning", "S3cret$Pw9"])
def test_a_password_for_curl_may_hold_anything(value):
    assert list(assigned_secrets(f"curl -u 'admin:{value}' host")) == [value]


@pytest.mark.parametrize("value", ["Gg7dollar9$", "Hh8dol$ar9x", "Pa$$Word1", "Nn5br[a]9xx", "Oo6.*star"])
@pytest.mark.parametrize(
    "form", ['password = "@"', '{"password": "@"}', "PASSWORD='@'", 'mysql -p"@"', 'curl -su "me:@" host']
)
def test_a_password_may_look_a_little_like_a_variable_or_a_pattern(form, value):
    assert value in assigned_secrets(form.replace("@", value))


@pytest.mark.parametrize(
    "form",
    [
        *("curl -su me:@ host", 'curl -u "$USER:@" host', 'curl -u "${U:-me}":@ host', 'curl -u "@:" host'),
        *("curl -ume:@; ls", "curl --proxy-user me:@ host", 'AUTH_ARGS=(-s -u me:@ ); curl "${AUTH_ARGS}"'),
        *("docker exec -u app:staff1 web curl -u me:@ host", "mysql -u root \\\n  -p@ shop", "sshpass  -p @ ssh"),
        *('run(["mysql", "-u", user, "-p@", name])', "spawn('sshpass', ['-p', '@'])", '["curl",\n "-u",\n "me:@"]'),
        *("echo @ | docker login -u me --password-stdin", "printf '%s' \"@\" | sudo -S ls", "DB_PW=@", "dbPw = '@'"),
        *("Uid=a;Pwd=@;", "UID=a;PWD=@;", "ALTER USER a WITH PASSWORD '@'", "create user a identified by '@';"),
        *("aws configure set aws_secret_access_key @", "npm config set //host/:_authToken @", "ldapsearch -x -w @"),
        *('get(url, auth=("me", "@"))', 'HTTPBasicAuth(user, "@")', 'smtp.login(os.getenv("ME"), "@")'),
        *("htpasswd -b users bob @", "htpasswd -nbB bob @ > users", "htpasswd -c -B -C 10 -b users bob '@'"),
        *("docker run --rm api-client -u admin:@ https://example.com | tee curl.log", "mongocli -p @"),
        *("PASS: @", "PASS=@", "db:\n  pass: @\n"),
    ],
)
def test_a_password_is_found_by_its_place(form):
    assert list(assigned_secrets(form.replace("@", "Zq7wKx92mT"))) == ["Zq7wKx92mT"]


@pytest.mark.parametrize(
    "text",
    [
        *("--- PASS: TestLogin2 (0.00s)", "PASS: tests/base64.test", "ISSUE_KEY=PROJ-1234", 'PASS="\\033[32m"'),
        *("curl host\ndocker exec -u www-data:www-data app ls", "curl host; docker run \\\n  --user node:nodejs app"),
        *("pytest tests/mongodb -p no:cacheprovider", "PWD=/Users/me2/project", "OLDPWD=/tmp1", 'pwd = "C:\\\\work1"'),
        *('("pwd", "whoami")', '{"pwd": "src/components"}', "E2E_PW=playwright", 'login(page, "alice@example.com")'),
        'Each record is identified by "customer_id"',
        *('TOKEN="v1-$suffix"', 'PASSWORD="salt1$SECRET"', 'password = "[A-Za-z0-9]{8,}"', 'curl -su "$ME:$PW" host'),
        *('echo "$TOKEN" | docker login --password-stdin', "htpasswd -b users robert $PW", "htpasswd -c users robert"),
        *('["sshpass", "-p", from_vault]', "smtp.login(user, from_vault)", "curl host; rsync -avu host:backups1 ."),
    ],
)
def test_what_only_stands_where_a_password_might_is_none(text):
    assert list(assigned_secrets(text)) == []


@pytest.mark.parametrize("password", ["ab@Mm4at9xxxx", "@Mm4at9xxxx", "Mm4at$9xxxx"])
def test_the_password_in_an_address_is_masked_to_its_end(password):
    address, secrets = f"postgres://me:{password}@db/x?to=a@b", Secrets()
    assert secrets.mask(address) == "postgres://[masked]@db/x?to=a@b"
    secrets.learn_dotenv(f"DATABASE_URL={address}\nDB_PW=swordfish")
    assert secrets.mask(f"{password} swordfish") == "[masked] [masked]"


def test_past_the_limit_a_value_is_still_masked_where_it_is_assigned():
    secrets, text = Secrets(), "\n".join(f"A_TOKEN=value{n:05}" for n in range(MAX_ASSIGNED + 5))
    secrets.learn_assignments(text)
    assert "value" not in secrets.mask(text)


def trace_of(project, command, files):
    write_files(project, {".claude/settings.json": {"hooks": on("UserPromptSubmit", command)}, **files})
    return dump_trace(played("steps: [{user: Hello there}]", project=project)).decode()


@pytest.mark.parametrize(
    "name", ["a/b/.env", "a/.env.local", "deploy/prod.env", "a/.envrc", "a/.dev.vars", "a/.env-ci"]
)
def test_a_value_from_any_env_file_is_masked_though_it_is_printed_bare(tmp_path, name):
    files = {name: "\ufeffA_SECRET=swordfish\r\nHOST=somewhere\r\n"}
    trace = trace_of(tmp_path, f"cut -d= -f2 {name}", files)
    assert "swordfish" not in trace and "somewhere" in trace


def test_a_copy_of_such_a_value_in_a_command_is_masked(tmp_path):
    assert "a1B2c3D4e5" not in trace_of(tmp_path, "true a1B2c3D4e5", {"a/.env": "A_SECRET=a1B2c3D4e5"})


@pytest.mark.parametrize("command", ["true", "cat", "echo Not on a Friday >&2; exit 2"])
def test_the_project_is_not_searched_while_hooks_say_only_what_they_were_given(tmp_path, monkeypatch, command):
    searched = []
    monkeypatch.setattr(dotenv, "files_under", lambda project: searched.append(project) or [])
    trace_of(tmp_path, command, {})
    assert searched == []


def test_dependencies_are_not_searched(tmp_path):
    names = ("node_modules/a/.env", "env/pyvenv.cfg", "env/lib/.env", "src/.env", "src/environment.py")
    assert dotenv.files_under(write_files(tmp_path, dict.fromkeys(names, ""))) == [tmp_path / "src/.env"]


def test_no_output_holds_a_secret(tmp_path):
    script = '#!/bin/bash -x\nAPI_TOKEN="leak1script"\n. apps/api/.env\necho "$B_SECRET $(cat other)" >&2\nexit 1'
    files = {
        ".claude/settings.json": {"hooks": on("PreToolUse", "SLACK_TOKEN=leak2command ./notify.sh")},
        ".claude/scenarios/a.yaml": "steps: [{each: {Bash: [ls]}, expect: denied}]",
        "apps/api/.env": "B_SECRET=leak3dotenv",
        "other": json.dumps({"password": "leak4output"}),
        "notify.sh": script,
    }
    project, said = write_files(tmp_path / "project", files), []
    for command in (
        *("run a -v --save ../t.json", "run a --no-mask --save ../raw", "export ../raw -o ../e.html"),
        *("export ../t.json -o ../e.md", "test --junit ../j.xml", "compare --against none --format markdown"),
        *("check --probe --json", "check", "hooks", "hooks --json", "fire PreToolUse --bash ls", "init"),
    ):
        output = hooksim(*command.split(), cwd=project).stdout
        assert ("leak" in output) == ("--no-mask" in command), (command, output)
        said.append(output)
    assert "[masked]" in said[0]
    for file in (*tmp_path.glob("*.*"), *project.glob(".claude/scenarios/*.yaml")):
        assert "leak" not in file.read_text().replace("test_leaks", ""), file
