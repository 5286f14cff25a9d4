import shutil

import pytest

from simulator.handlers import command


@pytest.fixture(params=["dash", "bash"])
def sh(request, tmp_path_factory, monkeypatch):
    """Commands run under this shell by the name of sh: dash as on Debian, and bash as on macOS."""
    if not (real := shutil.which(request.param)):
        pytest.skip(f"needs {request.param}")
    link, argv = tmp_path_factory.mktemp("bin") / "sh", command._argv
    link.symlink_to(real)
    monkeypatch.setattr(
        command, "_argv", lambda *given: tuple(str(link) if w == "/bin/sh" else w for w in argv(*given))
    )
    return request.param
