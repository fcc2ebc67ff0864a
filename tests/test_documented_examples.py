"""The examples of the README and the docs run as they are written.

A `python` block must run, and a `pycon` block is a doctest. A meldcam command in a `console` block must print
what is shown, and one in an `sh` block what ANSWERS has for it. `...` stands for any text.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import scorer
from webapp.cli.commands import meldcam

ROOT = Path(__file__).parents[1]
PAGES = (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
PYTHON_PAGES = (ROOT / "README.md", ROOT / "docs/cli.md", ROOT / "docs/solver.md")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# The other commands do not return, or write a whole site; their own tests cover them.
COMMAND = re.compile(r"(?:meldcam|python3? start\.py) ((?:read|check|turn|solve|score) .*?)(?:\s+#.*)?$")
ANSWERS = {
    "check sample_images/valid-table.jpg": "Legal. Every meld is valid...",
}
STATUSES = {"Illegal.": 1, "Not sure": 3}
"""By the start of the output. Any other has status 0."""


def blocks(*languages, pages=PAGES):
    found = (block for page in pages for block in BLOCK.findall(page.read_text("utf-8")))
    return [code for language, code in found if language in languages]


def commands():
    lines = [(line, None) for code in blocks("sh", "bash") for line in code.splitlines()]
    shown = [part.partition("\n")[::2] for code in blocks("console") for part in f"\n{code}".split("\n$ ")]
    return [
        pytest.param(match[1], output or ANSWERS.get(match[1]), id=match[1])
        for line, output in lines + shown
        if (match := COMMAND.match(line))
    ]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The files that examples name, in a folder that they may litter."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("sample_images", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    for path in ROOT.glob("*.toml"):
        shutil.copy(path, folder)
    return folder


@pytest.fixture(autouse=True)
def in_checkout(checkout, monkeypatch):
    monkeypatch.chdir(checkout)


@pytest.mark.parametrize(("arguments", "shown"), commands())
def test_command(arguments, shown):
    assert shown, "show the output in a `console` block, or add it to ANSWERS"
    done = CliRunner().invoke(meldcam, shlex.split(arguments), catch_exceptions=False)
    status = next((status for start, status in STATUSES.items() if shown.startswith(start)), 0)
    assert (done.exit_code, done.stderr) == (status, ""), done.output
    assert doctest.OutputChecker().check_output(shown.strip(), done.stdout.strip(), doctest.ELLIPSIS), (
        done.stdout
    )


@pytest.mark.parametrize(
    "code", blocks("python", "pycon", pages=PYTHON_PAGES), ids=lambda code: code.splitlines()[-1][:40]
)
def test_python(code):
    if code.startswith(">>>"):
        example = doctest.DocTestParser().get_doctest(code, {}, "example", None, 0)
        assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0
    else:
        exec(code, {})


def test_the_scorer_s_own_example():
    failed, attempted = doctest.testmod(scorer)
    assert attempted and not failed
