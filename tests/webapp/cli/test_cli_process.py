"""What shows only in a process of its own: imports, consoles and pipes."""

import os
import subprocess
import sys

import pytest

MELDCAM = [sys.executable, "-m", "webapp.cli"]


def imports_of(*arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *MELDCAM[1:], *arguments], capture_output=True, text=True
    )
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("arguments", [["check", "r4 r5 r6"], ["solve", "r4 r5 r6"]])
def test_typed_input_loads_no_heavy_library(arguments):
    loaded = imports_of(*arguments)
    assert "vision.referee" in loaded
    assert loaded.isdisjoint({"PIL", "cv2", "flask", "numpy", "onnxruntime", "rich"})


def test_a_bad_photo_is_refused_before_the_models_load(tmp_path):
    loaded = imports_of("read", str(tmp_path / "gone.jpg"), "--json")
    assert "vision.photo" in loaded
    assert loaded.isdisjoint({"flask", "onnxruntime", "rich", "vision.referee"})


@pytest.mark.parametrize(("rack", "status"), [("r5", 0), ("5♠", 2)])
def test_a_console_without_the_letters_gets_no_traceback(rack, status):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*MELDCAM, "score", "Żółty=", f"B={rack}"], capture_output=True, env=environment)
    assert done.returncode == status
    assert b"Traceback" not in done.stderr


def test_a_closed_pipe_is_neither_a_traceback_nor_a_ruling():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MELDCAM, "check", "r4 r5 r6"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_crash_is_not_a_ruling():
    broken = "import scorer, webapp.cli; del scorer.check_table; webapp.cli.main()"
    done = subprocess.run([sys.executable, "-c", broken, "check", "r4 r5 r6"], capture_output=True)
    assert done.returncode == 70


def test_the_server_runs_with_the_garbage_collector_on():
    script = """
import gc, types, webapp.cli, webapp.server
webapp.server.serve = types.SimpleNamespace(serve=lambda *_: print(gc.isenabled()))
webapp.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)
    assert done.stdout == "True\n"
