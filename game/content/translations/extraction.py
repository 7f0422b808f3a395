"""Lists every sentence that a player can read. Run as a module, it brings the catalogues up to date."""

import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import get_args

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from game.content import vocabulary
from game.content.campaign.reading import read_tables
from game.content.io.files import write_atomically
from game.content.io.paths import ASSETS, MAPS
from game.content.library import stock_catalogue
from game.content.maps.generator import GOALS, KINDS
from game.content.rulebooks import RulebookName
from game.content.schema.gear import Armour, CatalogueEntry, Explosive, Weapon
from game.content.schema.talents import Timing
from game.content.translations.catalogues import LOCALE, TEMPLATE
from game.content.translations.pages import page_blocks
from game.language.text import KEY, NAME, TERM

_CALLS = {"tr": None, "mark": None, "trn": (1, 2), "trc": ((1, "c"), 2), "markc": ((1, "c"), 2)}
# Ids are in small letters and have no spaces, so whatever else a file holds is prose, unless it is one of these.
_PROSE = re.compile(r"^[A-Z].*[a-z]|[a-z}][,:]? [a-z{]|^\{.* ", re.DOTALL)
_NOT_PROSE = {"grid", "legend", "gear", "keys", "notes"}
_NAMES = {"name", "names", "surnames", "sides", "company"}
_SEATS = ("You", "Player", "Instructor", "Unit", "Side")
"""Names that the game gives, and stores in English."""
_KEY_CAPS = (
    "Ctrl", "Shift", "Enter", "Space", "Backspace", "Del", "Home", "End", "PgUp", "PgDn", "Left", "Right", "Up", "Down",
)  # fmt: skip
_TERMS = (
    vocabulary.Ability, vocabulary.BotLevel, vocabulary.CloudKind, vocabulary.Condition, vocabulary.DamageType,
    vocabulary.Factor, vocabulary.HouseRule, vocabulary.SaveType, vocabulary.Size, vocabulary.Skill, RulebookName,
    Timing,
)  # fmt: skip
_CAPTIONS = {"title", "text", "label"}


def template() -> Catalog:
    """The game's sentences, each with the files that it stands in."""
    catalog = Catalog(project="Enfilade", version="", header_comment="# Enfilade's sentences.", fuzzy=False)
    for file, _, sentence, _, context in extract_from_dir(Path(__file__).parents[2], keywords=_CALLS):
        catalog.add(sentence, locations=[(f"game/{Path(file).as_posix()}", 0)], context=context)
    found = [
        (path.relative_to(ASSETS.parent).as_posix(), key, sentence)
        for path in sorted([*ASSETS.rglob("*.toml"), *ASSETS.rglob("*.md"), *MAPS.rglob("*.toml")], key=Path.as_posix)
        for key, sentence in _prose_of(path)
    ]
    names = {sentence for _, key, sentence in found if key in _NAMES}
    for file, key, sentence in found:
        # Under any other key, a name is a goal's or a script's reference to its bearer.
        if key in _NAMES or key in _CAPTIONS or sentence not in names:
            catalog.add(sentence, locations=[(file, 0)], context=NAME if key in _NAMES else None)
    for squad in stock_catalogue().squads.values():
        # A side is called after its squad.
        for context in (NAME, None):
            catalog.add(squad.title, locations=[("assets/squads", 0)], context=context)
    for faction in read_tables((), stock_catalogue()).factions.values():
        # A campaign's enemy is called after its kind.
        for unit in (faction.leader, faction.deputy, *faction.units.values()):
            catalog.add(unit.title, locations=[("assets/campaign/factions.toml", 0)], context=NAME)
    for name in (*_SEATS, *map(str.capitalize, get_args(vocabulary.BotLevel))):
        catalog.add(name, locations=[("game/content/translations/extraction.py", 0)], context=NAME)
    for cap in _KEY_CAPS:
        catalog.add(cap, locations=[("game/ui/input/keymap.py", 0)], context=KEY)
    for id in _terms():
        catalog.add(id, locations=[("game/content/vocabulary.py", 0)], context=TERM)
    for _, table in stock_catalogue():
        # Most entries take their title from their name.
        for entry in table.values() if isinstance(table, dict) else ():
            if isinstance(entry, CatalogueEntry):
                catalog.add(entry.title, locations=[("assets/gear", 0)])
    return catalog


def _terms() -> Iterator[str]:
    """The ids that `term` may be given."""
    for kinds in _TERMS:
        yield from get_args(kinds)
    for shape in (Weapon, Explosive, Armour):
        yield from get_args(shape.model_fields["use"].annotation)
    yield from (*GOALS, *KINDS, "open", "enclosed", "night", "fog", "dust", "limbs")


def _prose_of(path: Path) -> Iterator[tuple[str, str]]:
    """Each sentence of a file, with the key that it stands under."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return (("text", block.words) for block in page_blocks(text))
    tables = tomllib.loads(text)
    # A map's own name is its title.
    return _prose_in([{"title": tables.pop("name", "")}, tables], "")


def _prose_in(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for inner, item in value.items():
            if inner not in _NOT_PROSE:
                yield from _prose_in(item, key if key == "names" else inner)
    elif isinstance(value, list):
        for item in value:
            yield from _prose_in(item, key)
    elif isinstance(value, str) and (_PROSE.search(value) or (value and key == "title")):
        yield key, value.strip()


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
