import pytest

from simulator.workspace import plan
from simulator.workspace.workspace import Workspace

STATE = "git status --porcelain --branch --ignored; git log --format=%H; git diff --cached; git stash list"
MEDDLE = (
    "echo hook > new; git add -A; git commit -qm hook; git tag t; git switch -qc other; git config a.b c; git gc -q"
)


@pytest.fixture
def repository(project, sh):
    sh(
        project,
        "git init -q; mkdir app; echo 1 | tee a b app/c; echo local > .gitignore; git add .; git commit -qm one",
    )
    return project


def test_the_copy_has_the_same_state_and_shares_none(repository, sh, snapshot):
    sh(repository, "git switch -qc fix; echo 0 > a; git stash -q; echo 2 | tee a b local untracked; git add a")
    state, before = sh(repository, STATE), snapshot(repository)
    with Workspace.create(repository) as workspace:
        assert sh(workspace, STATE) == state
        sh(workspace, MEDDLE)
    assert snapshot(repository) == before


def test_the_index_needs_no_refresh(repository, sh):
    sh(repository, "touch -t 202001010000 a b app/c .gitignore; git status")
    with Workspace.create(repository) as workspace:
        assert sh(workspace, "git diff-index --name-only HEAD") == ""


def test_a_linked_worktree_stays_one(repository, sh, snapshot):
    sh(repository, "git worktree add -q ../linked -b side; cd ../linked; echo 2 > a; git add a")
    linked = repository.parent / "linked"
    state, before = sh(linked, STATE), snapshot(repository.parent)
    with Workspace.create(linked) as workspace:
        assert sh(workspace, STATE) == state
        private, common = sh(workspace, "git rev-parse --git-dir --git-common-dir").splitlines()
        assert private != common and workspace.holds(private) and workspace.holds(common)
        sh(workspace, MEDDLE)
    assert snapshot(repository.parent) == before


@pytest.mark.parametrize("inner", ["lib", "trees/side"])
@pytest.mark.parametrize("opened_inside", [False, True])
def test_submodules_and_nested_worktrees_get_their_own_state(repository, sh, snapshot, inner, opened_inside):
    sh(repository, "git clone -q . ../lib; git submodule -q add ../lib lib; git commit -qm lib")
    sh(repository, "git worktree add -q trees/side")
    folder = repository / inner if opened_inside else repository
    state, before = sh(folder, f"{STATE}; git submodule status"), snapshot(repository)
    with Workspace.create(folder) as workspace:
        assert sh(workspace, f"{STATE}; git submodule status") == state
        sh(workspace, f"cd {'.' if opened_inside else inner}; {MEDDLE}")
    assert snapshot(repository) == before


def test_a_configured_work_tree_or_linked_refs_do_not_lead_back(repository, sh, snapshot):
    sh(repository, 'git config core.worktree "$PWD"; mv .git/refs ../refs; ln -s "$PWD/../refs" .git/refs')
    before = snapshot(repository.parent)
    with Workspace.create(repository) as workspace:
        assert sh(workspace, "git rev-parse --show-toplevel") == str(workspace.root)
        sh(workspace, MEDDLE)
    assert snapshot(repository.parent) == before


def test_a_subfolder_keeps_its_place_in_the_repository(repository, sh):
    with Workspace.create(repository / "app") as workspace:
        assert sh(workspace, "git rev-parse --show-prefix; git status --porcelain; cat ../a") == "app/\n1"


def test_a_subfolder_of_a_huge_repository_is_copied_alone(repository, sh):
    with open(repository / "local", "wb") as file:
        file.truncate(plan.MAX_BYTES + 1)
    sh(repository, "echo 22 > app/c")
    with Workspace.create(repository / "app") as workspace:
        assert sh(workspace, "ls ..; git status --porcelain") == "app\n M app/c"


def test_a_repository_of_dotfiles_does_not_bring_the_home_along(home, sh):
    sh(home, "git init -q; mkdir notes; touch private notes/a; git add .; git commit -qm dotfiles")
    with Workspace.create(home / "notes") as workspace:
        assert sh(workspace, "ls -A ..; git status --porcelain") == ".git\nnotes"


@pytest.mark.parametrize(
    "push",
    [
        "git push origin HEAD:new",
        "git push --no-verify --force file://{remote} HEAD:new",
        "git push {remote} HEAD:new",
        "git send-pack {remote} HEAD:refs/heads/new",
        'env -i PATH="$PATH" git push origin HEAD:new',
        "git -C {remote}-clone push origin HEAD:new",
    ],
)
def test_every_push_fails(repository, sh, push):
    remote = repository.parent / "remote"
    sh(repository, f"git clone -q --bare . {remote}; git clone -q {remote} {remote}-clone")
    sh(repository, f"git remote add origin {remote}; git config remote.origin.pushurl {remote}")
    with Workspace.create(repository) as workspace:
        refusal = "push.gpgsign" if "send-pack" in push else "hooksim does not push"
        assert refusal in sh(workspace, f"! {push.format(remote=remote)} 2>&1")
        assert sh(workspace, "git fetch -q; git remote get-url origin") == str(remote)
    assert sh(remote, "git branch --list new") == ""


def test_variables_from_a_git_hook_do_not_lead_back(repository, sh, snapshot, monkeypatch):
    before = snapshot(repository)
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(repository / ".git/index"))
    with Workspace.create(repository) as workspace:
        sh(workspace, MEDDLE)
        assert workspace.git("switch", "-c", "third").returncode == 0
    assert snapshot(repository) == before


def test_a_repository_around_the_temporary_folder_is_not_found(temp, sh):
    sh(temp, "git init -q")
    with Workspace.create(None) as workspace:
        assert "not a git repository" in sh(workspace, "! git status 2>&1")


def test_init_git_ignores_the_users_configuration(repository, home, sh):
    sh(home, "git config --global commit.gpgSign true; mkdir -p .config/git; echo '*' > .config/git/ignore")
    with Workspace.create(repository) as workspace:
        workspace.init_git()
        assert sh(workspace, "git branch --show-current; git log --format=%s; git ls-files app") == "main\nstart\napp/c"


def test_own_git_calls_skip_the_repositorys_hooks(repository, sh):
    sh(repository, "mkdir -p .git/hooks; echo 'exit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit")
    with Workspace.create(repository) as workspace:
        sh(workspace, "! git commit --allow-empty -m refused")
        assert workspace.git("commit", "--allow-empty", "-m", "own").returncode == 0
        workspace.remove_tree(workspace.root)
        assert workspace.git("status").returncode == 128
