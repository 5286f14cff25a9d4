import os
import re
import resource
import sys
import tempfile
import time
from pathlib import Path

import pytest

from simulator.common.errors import InputError
from simulator.workspace import plan
from simulator.workspace.disk import remove
from simulator.workspace.project import find_project
from simulator.workspace.workspace import Outside, Workspace


def test_the_project_is_the_nearest_folder_with_settings_or_git(project, sh):
    sh(project, "mkdir -p .git src/deep app/.claude app/lib")
    assert find_project(project / "src/deep") == project
    assert find_project(project / "app/lib") == project / "app"


def test_the_home_is_not_taken_for_a_project(home, sh):
    sh(home, "mkdir .claude .git notes")
    assert find_project(home / "notes") == home / "notes"


def test_no_project_gives_empty_folders_that_close_removes(temp):
    with Workspace.create(None) as workspace:
        assert workspace.root.name == "project"
        assert [os.listdir(folder) for folder in (workspace.root, workspace.home, workspace.state)] == [[], [], []]
    workspace.close()
    assert os.listdir(temp) == []


def test_a_workspace_is_private_and_its_name_cannot_spell_the_start_of_a_token():
    with Workspace.create(None) as workspace:
        assert re.fullmatch("hooksim-run-[0-9a-f]{8}", workspace.base.name)
        assert workspace.base.stat().st_mode & 0o777 == 0o700


def test_keep_leaves_the_copy():
    with Workspace.create(None, keep=True) as workspace:
        pass
    assert workspace.root.is_dir()


def test_the_copy_is_faithful_and_separate(project, sh, snapshot):
    sh(project, "mkdir -p empty a/b; echo x > a/b/run; chmod 750 a/b/run; ln -s a/b/run link; ln -s nowhere dangling")
    (project / "large").write_bytes(os.urandom(3_000_000))
    before, counts = snapshot(project), []
    with Workspace.create(project, progress=counts.append) as workspace:
        assert (workspace.root.name, snapshot(workspace.root), counts) == (project.name, before, [2])
        sh(workspace, "echo more >> link; chmod 600 large")
    assert snapshot(project) == before


def test_links_back_into_the_project_point_into_the_copy(project, sh):
    sh(project, 'echo old > file; echo shared > ../shared; ln -s "$PWD" ../alias; ln -s ../shared out')
    sh(project, 'ln -s "$PWD/file" absolute; ln -s ../alias/file aliased; ln -s "../${PWD##*/}/file" around')
    with Workspace.create(project) as workspace:
        for name in ("absolute", "aliased", "around"):
            assert (workspace.root / name).resolve() == workspace.root / "file"
        assert sh(workspace, "cat out") == "shared"


def test_pipes_and_unreadable_files_do_not_stop_the_copy(project, sh):
    sh(project, "mkfifo pipe; mkdir shut; touch locked plain; chmod 0 locked shut")
    with Workspace.create(project) as workspace:
        assert (workspace.root / "plain").exists()
        assert not (workspace.root / "pipe").exists()
    (project / "shut").chmod(0o700)


def test_a_temporary_folder_inside_the_project_is_not_copied_into_itself(project, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(project))
    with Workspace.create(project) as workspace:
        assert os.listdir(workspace.root) == []


def test_node_modules_works_and_survives_a_hook(project, sh, snapshot):
    sh(project, "mkdir -p packages/own node_modules; cd node_modules; mkdir -p .bin .cache fmt @org/a lib")
    sh(project / "node_modules", "echo 'echo formatted' > fmt/cli; chmod +x fmt/cli; touch @org/a/i.js .cache/old")
    sh(project / "node_modules", "ln -s ../fmt/cli .bin/fmt; ln -s ../packages/own own")
    before = snapshot(project)
    with Workspace.create(project) as workspace:
        assert sh(workspace, "node_modules/.bin/fmt") == "formatted"
        assert (workspace.root / "node_modules/own").resolve() == workspace.root / "packages/own"
        sh(workspace, "echo changed > node_modules/fmt/cli")
        sh(
            workspace,
            "cd node_modules; mkdir -p .cache; touch .cache/new .bin/new; rm -rf @org/*; rm -rf *",
        )
    assert snapshot(project) == before


def test_cargos_programs_are_copied_without_what_it_can_make_again(project, sh):
    sh(project, "mkdir -p target/release/deps; cd target; touch CACHEDIR.TAG release/guard release/deps/a.rlib")
    with Workspace.create(project) as workspace:
        assert os.listdir(workspace.root / "target/release") == ["guard"]


def test_an_editable_install_imports_the_copy(project, sh):
    sh(project, f"'{sys.executable}' -m venv --without-pip .venv; mkdir src; touch src/own.py")
    (packages,) = project.glob(".venv/lib/*/site-packages")
    sh(packages, "mkdir dep; touch dep/__init__.py")
    (packages / "own.pth").write_text(f"{project}/src\n")
    with Workspace.create(project) as workspace:
        found = sh(workspace, ".venv/bin/python -B -c 'import dep, own; print(own.__file__)'")
        assert found == str(workspace.root / "src/own.py")


def test_write_is_exact_and_none_deletes():
    with Workspace.create(None) as workspace:
        file = workspace.home / "a/b.txt"
        workspace.write(file, "é\r\n")
        assert file.read_bytes() == "é\r\n".encode()
        workspace.write(file, None)
        workspace.write(file, None)
        assert not file.exists()


@pytest.mark.parametrize("path", ["../../../x", "folder/x", "dangling", "new/../folder/x", "loop/../folder/x", "a\0"])
def test_a_write_that_leads_outside_is_refused(project, path):
    with Workspace.create(None) as workspace:
        (workspace.root / "folder").symlink_to(project)
        (workspace.root / "dangling").symlink_to(project / "x")
        (workspace.root / "loop").symlink_to("loop")
        assert not workspace.holds(workspace.root / path)
        with pytest.raises(Outside):
            workspace.write(workspace.root / path, "x")
    assert os.listdir(project) == []


def test_removal_never_follows_a_link(project):
    (project / "work").touch()
    with Workspace.create(None) as workspace:
        (workspace.root / "link").symlink_to(project)
        for path in (workspace.root / "link/work", workspace.base / "..", project):
            with pytest.raises(Outside):
                workspace.remove_tree(path)
        workspace.remove_tree(workspace.root / "link")
        assert os.listdir(workspace.root) == []
    assert (project / "work").exists()


@pytest.mark.parametrize(
    "damage",
    [
        "echo new > a/file",
        "touch -r a/file stamp; echo new > a/file; touch -r stamp a/file",
        "chmod +x a/file; mkdir -p b/c; touch b/c/d; chmod 500 b/c; chmod 0 b a",
        "rm -r a link; touch a; mkdir link",
        "rm a/file; mkdir a/file; ln -sf elsewhere link",
        "touch ../../home/x ../../state/y ../z",
        "git commit -qam more --allow-empty; git switch -qc other",
        "rm -rf .git",
        'here=$PWD; cd /; rm -rf "$here"; ln -s "$HOME" "$here"',
        'base=${PWD%/*/*}; cd /; rm -rf "$base"',
    ],
)
def test_reset_undoes_what_hooks_did(project, home, sh, snapshot, damage):
    sh(project, "mkdir a; echo old > a/file; ln -s a/file link; git init -q; git add .; git commit -qm one")
    time.sleep(0.03)  # Files this new are copied again whatever happens, which would prove nothing.
    with Workspace.create(project) as workspace:
        fresh = snapshot(workspace.base), snapshot(home)
        time.sleep(0.02)
        sh(workspace, damage)
        workspace.reset()
        assert (snapshot(workspace.base), snapshot(home)) == fresh


def test_reset_copies_only_what_changed_in_the_source(project, sh, snapshot):
    sh(project, "echo 1 | tee same edited gone")
    time.sleep(0.03)
    with Workspace.create(project) as workspace:
        sh(project, "echo 2 | tee edited added; rm gone")
        counts = []
        workspace.reset(counts.append)
        assert (snapshot(workspace.root), counts) == (snapshot(project), [2])


def test_read_only_folders_are_removed(temp, sh):
    with Workspace.create(None) as workspace:
        sh(workspace, "mkdir -p a/b; touch a/b/c; chmod 500 a/b; chmod 0 a")
    assert os.listdir(temp) == []


def test_a_home_or_a_missing_folder_is_refused(home, temp):
    with pytest.raises(InputError, match=r"home directory.*--project"):
        Workspace.create(home)
    with pytest.raises(InputError, match="not a folder"):
        Workspace.create(home / "missing")
    assert os.listdir(temp) == []


def test_a_folder_too_big_is_refused_before_any_copying(project, temp):
    with open(project / "sparse", "wb") as file:
        file.truncate(plan.MAX_BYTES + 1)
    with pytest.raises(InputError, match=r"too big.*4 GB.*--project"):
        Workspace.create(project, progress=pytest.fail)
    assert os.listdir(temp) == []


def test_running_out_of_room_is_explained(project, temp):
    (project / "large").write_bytes(bytes(3_000_000))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"no room.*TMPDIR"):
            Workspace.create(project)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert os.listdir(temp) == []


def test_ctrl_c_while_copying_leaves_nothing_even_with_keep(project, temp):
    for number in range(300):
        Path(project, str(number)).touch()

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Workspace.create(project, keep=True, progress=interrupt)
    assert os.listdir(temp) == []


def test_a_wide_tree_is_removed_whole_and_never_through_a_link(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "dear.txt").touch()
    for number in range(100):
        (folder := tmp_path / f"tree/{number}/inner").mkdir(parents=True)
        (folder / "file").touch()
        (folder / "link").symlink_to(outside)
        folder.chmod(0o500)
    remove(str(tmp_path / "tree"))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["dear.txt", "outside"]
