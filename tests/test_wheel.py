"""The project as a user's own program meets it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

import meldcam
import scorer
from vision.shipped import SAMPLE_IMAGES

READ = "import meldcam, sys; print(meldcam.referee.check(meldcam.read_photo(sys.argv[1])).value.legal)"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(Path(__file__).parents[1])).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def run(program, *arguments, cwd=None, **environment):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.check_output(command, cwd=cwd, env=os.environ | environment, text=True).strip()


def test_the_wheel_takes_no_common_name(installed):
    packages = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert packages == {"meldcam", "scorer", "vision", "webapp"}


def test_a_users_own_models_do_not_disturb_a_reading(installed, tmp_path):
    for name in ("models.py", "sample_images.py"):
        (tmp_path / name).write_text("raise SystemExit('the user\\'s own module was imported')")
    program = (
        f"{READ}; from vision.shipped import MODELS; from webapp.web.checks.samples import samples; "
        "print(MODELS); print(samples()['rack'].path.parent)"
    )
    printed = run(program, SAMPLE_IMAGES / "valid-table.jpg", cwd=tmp_path, PYTHONPATH=str(installed))
    home = installed / "meldcam"
    assert printed.splitlines() == ["True", str(home / "models"), str(home / "sample_images")]


@pytest.mark.parametrize("threads", ["", "2,1", "all"])
def test_any_omp_num_threads_allows_a_reading(threads):
    assert run(READ, SAMPLE_IMAGES / "valid-table.jpg", OMP_NUM_THREADS=threads) == "True"


def test_meldcam_offers_every_name_that_it_lists():
    assert {*scorer.__all__, "read_photo", "referee", "PhotoError"} <= set(dir(meldcam))
    assert all(hasattr(meldcam, name) for name in meldcam.__all__)
    assert not hasattr(meldcam, "read_fotograph")


def test_importing_meldcam_loads_no_vision_library():
    assert run("import meldcam, sys; print({'cv2', 'onnxruntime', 'PIL'} & set(sys.modules))") == "set()"
