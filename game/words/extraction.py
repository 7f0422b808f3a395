"""Lists every sentence that a player can read. `python -m game.words.extraction` brings the catalogues up to date."""

import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from game.content.io.files import write_atomically
from game.content.io.paths import ASSETS, MAPS
from game.content.library import stock_catalogue
from game.content.schema.gear import CatalogueEntry
from game.words.catalogues import LOCALE, TEMPLATE
from game.words.pages import page_blocks

_CALLS = {"tr": None, "mark": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
# Ids are in small letters and have no spaces, so whatever else a file holds is prose, unless it is one of these.
_PROSE = re.compile(r"^[A-Z].*[a-z]|[a-z}][,:]? [a-z{]|^\{.* ", re.DOTALL)
_NOT_PROSE = {"grid", "legend", "gear", "keys", "notes"}


def template() -> Catalog:
    """The game's sentences, each with the files that it stands in."""
    catalog = Catalog(project="Enfilade", version="", header_comment="# Enfilade's sentences.", fuzzy=False)
    for file, _, sentence, _, context in extract_from_dir(Path(__file__).parents[1], keywords=_CALLS):
        catalog.add(sentence, locations=[(f"game/{Path(file).as_posix()}", 0)], context=context)
    for path in sorted([*ASSETS.rglob("*.toml"), *ASSETS.rglob("*.md"), *MAPS.rglob("*.toml")], key=Path.as_posix):
        text = path.read_text(encoding="utf-8")
        sentences = (
            (block.words for block in page_blocks(text)) if path.suffix == ".md" else prose_in(tomllib.loads(text))
        )
        for sentence in sentences:
            catalog.add(sentence, locations=[(path.relative_to(ASSETS.parent).as_posix(), 0)])
    for _, table in stock_catalogue():
        # Most entries take their title from their name.
        for entry in table.values() if isinstance(table, dict) else ():
            if isinstance(entry, CatalogueEntry):
                catalog.add(entry.title, locations=[("assets/gear", 0)])
    return catalog


def prose_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in _NOT_PROSE]
    if isinstance(value, list):
        for item in value:
            yield from prose_in(item)
    elif isinstance(value, str) and _PROSE.search(value):
        yield value.strip()


def update_catalogues() -> None:
    """Rewrites the template, and gives each language its new entries and drops its dead ones."""
    sentences = template()
    _write(TEMPLATE, sentences, locations=True)
    for path in LOCALE.glob("*.po"):
        catalog = read_po(BytesIO(path.read_bytes()))
        catalog.update(sentences, no_fuzzy_matching=True)
        _write(path, catalog, locations=False)


def _write(path: Path, catalog: Catalog, locations: bool) -> None:
    for message in catalog:
        # Babel takes `58% of` for a printf format, and its checks would then refuse sound translations.
        message.flags &= {"fuzzy"}
    stream = BytesIO()
    write_po(stream, catalog, width=0, no_location=not locations, include_lineno=False, ignore_obsolete=True)
    write_atomically(path, stream.getvalue())


if __name__ == "__main__":
    update_catalogues()
