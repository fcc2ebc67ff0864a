import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NO_WHEEL = "ERROR: No matching distribution found for onnxruntime>=1.20"
OFFLINE = f"WARNING: Retrying (Retry(total=4)) after connection broken by NewConnectionError\n{NO_WHEEL}"


def checkout(folder):
    (folder / "pyproject.toml").write_text("[project]")
    script = shutil.copy(Path(__file__).parents[1] / "start.py", folder)
    spec = importlib.util.spec_from_file_location("start", script)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start.py in a checkout of its own. Its commands are noted in `ran`, and those in `failing` fail.

    `versions` has each Python's version, and `complaints` what pip says under a version.
    """
    module = checkout(tmp_path)
    module.ran, module.failing, module.complaints, module.installs = [], set(), {}, []
    module.versions = {sys.executable: "3.15"}

    def succeeds(python, _flag, tool, *_arguments):
        module.ran.append(tool)
        if tool == "venv":
            shutil.rmtree(module.VENV, ignore_errors=True)
            module.VENV.mkdir()
            module.versions[module.PYTHON] = module.versions[python]
        return tool not in module.failing

    def pip_install(*arguments):
        module.ran.append("pip")
        module.installs.append(arguments)
        return module.complaints.get(module.versions[module.PYTHON])

    module.succeeds, module.pip_install = succeeds, pip_install
    module.version_of = lambda python, having="sys": module.versions.get(python, "")
    module.hand_over = lambda program, arguments: module.ran.append([program, *arguments])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    return module


def test_it_installs_once_and_again_when_the_project_changes(start):
    start.main(["check", "r4 r5 r6"])
    start.main(["serve"])
    Path("pyproject.toml").write_text("[project]\nversion = '2'")
    start.main(["serve"])
    serve = ["meldcam", "serve"]
    assert start.ran == ["venv", "pip", ["meldcam", "check", "r4 r5 r6"], serve, "pip", serve]


def test_a_failed_install_says_so_and_is_tried_again(start):
    start.complaints["3.15"] = OFFLINE
    with pytest.raises(SystemExit, match="Check the connection"):
        start.main(["serve"])
    start.complaints.clear()
    start.main(["serve"])
    assert start.ran == ["venv", "pip", "pip", ["meldcam", "serve"]]


def test_a_missing_wheel_is_named_and_a_retry_with_another_python_starts_afresh(start):
    start.complaints["3.15"] = NO_WHEEL
    with pytest.raises(SystemExit, match=r"onnxruntime has no build for Python 3\.15.*3\.11 to 3\.14"):
        start.main(["serve"])
    start.versions[sys.executable] = "3.11"
    start.main(["serve"])
    assert start.ran == ["venv", "pip", "venv", "pip", ["meldcam", "serve"]]


def test_another_python_on_the_computer_stands_in(start):
    start.complaints["3.15"] = NO_WHEEL
    minor = 12 if sys.version_info[1] == 13 else 13
    Path(f"python3.{minor}" + (".exe" if os.name == "nt" else "")).touch(0o755)
    start.versions[shutil.which(f"python3.{minor}")] = f"3.{minor}"
    start.main(["serve"])
    start.main(["serve"])
    assert start.ran == ["venv", "pip", "venv", "pip", ["meldcam", "serve"], ["meldcam", "serve"]]


def test_a_venv_that_no_longer_runs_is_made_anew(start):
    start.main(["serve"])
    del start.versions[start.PYTHON]
    start.main(["serve"])
    assert start.ran == ["venv", "pip", ["meldcam", "serve"]] * 2


def test_a_python_is_known_by_what_it_can_import(tmp_path):
    version_of = checkout(tmp_path).version_of
    assert version_of(sys.executable, having="pytest") == "{}.{}".format(*sys.version_info)
    assert version_of(sys.executable, having="no_such_module") == version_of(tmp_path / "python") == ""


def test_only_the_tests_install_a_pth_file_and_never_with_an_accent_in_it(start):
    start.main(["serve"])
    start.main(["test"])
    start.ROOT /= "Łucja"
    start.install("dev")
    assert ["--editable" in arguments for arguments in start.installs] == [False, True, False]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for meldcam is a script")
def test_the_checkouts_code_runs_without_being_installed(tmp_path):
    (folder := tmp_path / "João").mkdir()
    start = checkout(folder)
    (folder / "greeting.py").write_text("print('from the checkout')")
    start.PROGRAMS.mkdir(parents=True)
    (start.PROGRAMS / "meldcam").write_text(f"#!/bin/sh\nexec '{sys.executable}' -P -m greeting")
    (start.PROGRAMS / "meldcam").chmod(0o755)
    command = [sys.executable, "-c", "import start; start.hand_over('meldcam', [])"]
    assert subprocess.check_output(command, cwd=folder, text=True) == "from the checkout\n"


def test_the_tests_use_the_chromium_on_path(start):
    for name in ("chromium", "chromium.exe"):
        Path(name).touch(0o755)
    start.main(["test", "-x"])
    assert start.ran == ["venv", "pip", ["pytest", "-x"]]


def test_without_a_browser_it_says_why_and_only_ci_stops(start, monkeypatch, capsys):
    start.failing.add("playwright")
    start.main(["test"])
    assert start.ran[-2:] == ["playwright", ["pytest"]]
    assert "No Chromium" in capsys.readouterr().err
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SystemExit, match="No Chromium"):
        start.main(["test"])
