"""The parts of the build that need no download. tests/browser/pocket builds the whole site."""

import gzip
import hashlib
import inspect
import json
import re
import socket
import sys
import zipfile
from importlib import import_module
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from webapp.cli.commands import meldcam
from webapp.pocket.building import phones
from webapp.pocket.building.folders import CODE, read_folder
from webapp.pocket.building.packages import fetch
from webapp.pocket.building.release import PART_BYTES, pack, version_of
from webapp.pocket.building.tools import BuildError
from webapp.web.language import LANGUAGES


@pytest.fixture
def pinned(tmp_path, monkeypatch):
    """Fetches the one wheel of a folder that stands for the index, given the hash to pin."""
    wheel = tmp_path / "tiny-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("tiny.py", "")
        archive.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        archive.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))

    def fetch_it(digest):
        pins = tmp_path / "pins.toml"
        pins.write_text(f'python = "3.14"\nplatforms = ["any"]\n[npm]\n[pip]\n"tiny==1.0" = "{digest}"\n')
        return fetch(tmp_path / "cache", pins)

    return wheel, fetch_it


def test_a_package_is_fetched_once_and_checked_at_every_build(pinned):
    wheel, fetch_it = pinned
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    package = fetch_it(digest)["tiny"]
    assert package.files(lambda path: path.endswith(".py")) == {"tiny.py": b""}
    wheel.unlink()
    assert fetch_it(digest)["tiny"] == package
    package.archive.write_bytes(b"damaged")
    with pytest.raises(BuildError, match="pip could not download"):
        fetch_it(digest)


def test_a_package_with_another_hash_is_refused(pinned, tmp_path):
    with pytest.raises(BuildError, match=r"tiny==1\.0 arrived with another SHA-256"):
        pinned[1]("0" * 64)
    assert not list((tmp_path / "cache").iterdir())


def build(tmp_path):
    return CliRunner().invoke(meldcam, ["pocket", str(tmp_path / "site"), "--cache", str(tmp_path / "cache")])


def test_without_the_network_the_build_says_so(tmp_path, monkeypatch):
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        monkeypatch.setenv("npm_config_registry", f"http://127.0.0.1:{never_listens.getsockname()[1]}")
        monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
        result = build(tmp_path)
    assert result.exit_code == 2
    assert re.search("needs the internet|needs Node.js", result.stderr)


def test_without_node_the_build_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = build(tmp_path)
    assert result.exit_code == 2 and "needs Node.js" in result.stderr


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("mine")
    result = build(tmp_path)
    assert result.exit_code == 2 and "has other files" in result.stderr
    assert read_folder(tmp_path / "site") == {"index.html": b"mine"}


def test_a_change_makes_a_new_version_that_shares_the_other_parts():
    large = b"a" * PART_BYTES + b"b" * PART_BYTES
    old, new = ({"app": {"large": large + end, "empty": b""}} for end in (b"old", b"new"))
    assert version_of(old) != version_of(new)
    files = pack(new, "2")
    assert len(files.keys() - pack(old, "1").keys()) == 1
    parts = json.loads(files["release.json"])["files"]["large"]["parts"]
    assert b"".join(gzip.decompress(files[f"parts/{name}"]) for name in parts) == large + b"new"


def test_the_shell_has_every_sentence_in_every_language():
    files = read_folder(CODE / "webapp/pocket/site")
    words = json.loads(files.pop("words.json"))
    assert words.keys() >= LANGUAGES.keys()
    assert all(each.keys() == words["en"].keys() for each in words.values())
    troubles = re.findall(rb'new Trouble\("(\w+)"', b"".join(files.values()))
    assert troubles and {code.decode() for code in troubles} <= words["en"].keys()


@pytest.mark.parametrize("name", ["pixels", "decoding"])
def test_a_stand_in_has_the_functions_of_its_module(name, monkeypatch):
    def functions(module):
        own = inspect.getmembers(module, lambda value: getattr(value, "__module__", "") == module.__name__)
        return {key: list(inspect.signature(value).parameters) for key, value in own if key[0] != "_"}

    monkeypatch.setitem(sys.modules, "browser", SimpleNamespace())
    stand_in = import_module(f"webapp.pocket.stand_ins.{name}")
    assert functions(stand_in) == functions(import_module(f"vision.{name}"))


def test_runtimes_that_an_iphone_would_refuse_stop_the_build():
    with pytest.raises(BuildError, match=r"pyodide\.asm\.mjs would use wasm-gc"):
        phones.require_ios_guard({"pyodide.mjs": b"/iPad|iPhone|iPod/.test(agent)", "pyodide.asm.mjs": b""})
    with pytest.raises(BuildError, match="reserves its memory in another way"):
        phones.with_less_memory(b"new WebAssembly.Memory({maximum:limit,shared:!0})")
