import json

from simulator.verify.in_place import InPlace
from simulator.workspace.workspace import Workspace


def test_only_whole_paths_are_given_back_as_the_workspace_has_them(tmp_path):
    project = tmp_path / "app"
    project.mkdir()
    with Workspace.create(project) as workspace:
        in_place = InPlace(workspace)
        assert in_place.root == project
        same = [f"{project}2", f"{project}.old", f"/mirror{project}"]
        written = [f"{project}/a", f"in\n{project}.", f"{in_place.home}/b", *same]
        meant = [f"{workspace.root}/a", f"in\n{workspace.root}.", f"{workspace.home}/b", *same]
        assert json.loads(in_place.with_true_paths(json.dumps(written))) == meant


def test_a_folder_that_is_copied_alone_is_not_shown_inside_its_repository(tmp_path):
    for name in (".git", "app"):
        (tmp_path / name).mkdir()
    with Workspace.create(tmp_path / "app", alone=True) as workspace:
        assert InPlace(workspace).root.parts[1] == "hooksim-run"
