"""Chooses the language of a request and loads its translations."""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, Response, request
from flask_babel import Babel, Domain, get_locale

from webapp.web.cookies import remember
from webapp.web.features import own_folders, shared_folder


class Language(NamedTuple):
    name: str
    tag: str


LANGUAGES = {
    "en": Language("English", "en"),
    "es": Language("Español", "es"),
    "pl": Language("Polski", "pl"),
    "pt": Language("Português (Brasil)", "pt-BR"),
}
_COOKIE = "meldcam_language"


def catalogues(language: str) -> list[Path]:
    """The shared one and the features'. A sentence stands in just one of them, and serves every page."""
    folders = (shared_folder("translations"), *own_folders("translations").values())
    return [folder / f"{language}.po" for folder in folders]


@cache
def _translations(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    joined = b"\n".join(path.read_bytes() for path in catalogues(language))
    write_mo(compiled, read_po(io.BytesIO(joined)))
    compiled.seek(0)
    return Translations(compiled)


class _SourceCatalogues(Domain):
    """Compiles the .po files on first use, so that there is no build step to forget."""

    def get_translations(self) -> NullTranslations:
        return _translations(str(get_locale()))


def _switched_to() -> str | None:
    """A page that keeps itself up to date repeats its address, which is no new choice."""
    wish = request.args.get("lang")
    return wish if wish in LANGUAGES and "X-Seen" not in request.headers else None


def _chosen_language() -> str:
    # Regions are dropped first, so that "pt-BR, en" means Portuguese.
    preferred = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    wishes = (_switched_to(), request.cookies.get(_COOKIE), *preferred)
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


def _remember_switch(response: Response) -> Response:
    if language := _switched_to():
        remember(response, _COOKIE, language)
    return response


def init_app(app: Flask) -> None:
    Babel(app, locale_selector=_chosen_language).domain_instance = _SourceCatalogues()
    app.after_request(_remember_switch)
    app.jinja_env.globals.update(LANGUAGES=LANGUAGES, language_tag=lambda: LANGUAGES[str(get_locale())].tag)
