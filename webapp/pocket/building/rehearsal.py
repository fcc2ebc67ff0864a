"""Starts the app in Pyodide at build time, and saves the bytecode of all that this imports.

Compiling is most of a start's work, and would be done again at every visit.
It also saves the timer page, which site/shell/timer.js shows while Python downloads.
"""

import importlib
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType, SimpleNamespace

_ROOT, _OUT = Path("/meldcam"), Path("/out")
_HEADER = MAGIC_NUMBER + bytes(12)
"""With no source beside it, the date and size of the source are not looked at."""
_IMPORTED_LATER = (
    "vision.reader",
    "webapp.web.camera.frames",
    "webapp.pocket.side",
    "numpy.ma",
    "encodings.idna",
)


def _play() -> None:
    from webapp.pocket.host import COMPILED_TEMPLATES, Host
    from webapp.web.language import LANGUAGES

    COMPILED_TEMPLATES.mkdir()
    host = Host("/data", "https://localhost/app", "en")
    no_body = SimpleNamespace(to_bytes=bytes)

    def page(path: str) -> bytes:
        reply = host.attempt(host.receive("GET", f"https://localhost/app/{path}", "[]", no_body))["reply"]
        if reply["status"] >= 400:
            raise RuntimeError(f"its page /{path} fails")
        return reply["body"]

    for language in LANGUAGES:
        page(f"?lang={language}")
        _save(Path("pages/timer", f"{language}.html"), page("timer").replace(b'="/app/', b'="../app/'))
    if "numpy" in sys.modules:
        raise RuntimeError("the pages import NumPy, which the site loads only for photos")
    for name in host.app.jinja_env.list_templates():
        host.app.jinja_env.get_template(name)
    for path in COMPILED_TEMPLATES.iterdir():
        _save("templates" / path.relative_to(_ROOT), path.read_bytes())
    for name in _IMPORTED_LATER:
        importlib.import_module(name)


def _save(path: Path, data: bytes) -> None:
    (_OUT / path).parent.mkdir(parents=True, exist_ok=True)
    (_OUT / path).write_bytes(data)


def _bytecode(code: CodeType) -> bytes:
    return _HEADER + marshal.dumps(code)


def _save_modules() -> None:
    own = (path for package in ("scorer", "vision", "webapp") for path in (_ROOT / package).rglob("*.py"))
    for source in _ROOT.rglob("*.py"):
        if (cached := Path(cache_from_source(str(source)))).exists():
            _save(
                "modules" / source.relative_to(_ROOT).with_suffix(".pyc"), _HEADER + cached.read_bytes()[16:]
            )
    for source in own:
        if not (_OUT / (target := "modules" / source.relative_to(_ROOT).with_suffix(".pyc"))).exists():
            _save(target, _bytecode(compile(source.read_bytes(), source, "exec")))
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        _, in_zip, path = (getattr(spec, "origin", None) or "").partition(".zip/")
        if spec and in_zip and name == spec.name:
            _save(Path("stdlib", f"{path}c"), _bytecode(spec.loader.get_code(name)))


if __name__ == "__main__":
    sys.path.insert(0, str(_ROOT))
    sys.dont_write_bytecode = False
    _play()
    _save_modules()
