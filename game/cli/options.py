"""Options that several commands share, and their parsers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.file_kinds import require_kind
from game.cli.terminal import fail, warn
from game.content.io.names import parse_choice, quoted
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.vocabulary import HOUSE_RULES, HouseRule

if TYPE_CHECKING:
    from game.content.library import Library
    from game.content.schema.scenario import Scenario

DEFAULT_MAP = "crossroads"
MAX_TYPED_SEED = 10**18
_MAX_SECONDS = 86_400
RULES_HELP = f"{', '.join(RULEBOOK_NAMES[:-1])} or {RULEBOOK_NAMES[-1]}."

Map = Annotated[str, typer.Argument(metavar="MAP", help="A map's name, or a .toml, .tmx or .tmj file.")]
Mods = Annotated[
    list[Path] | None,
    typer.Option("--mod", metavar="DIR", help="A mod to load: a folder or a zip. May be given again."),
]


def _note_language(context: typer.Context, typed: str | None) -> None:
    if typed is not None:
        context.meta["language"] = typed


LanguageName = Annotated[
    str | None, typer.Option(metavar="L", callback=_note_language, help="For the game's text; see `list languages`.")
]
"""It takes effect in `library_of`, since a mod may bring the language."""
Rules = Annotated[str | None, typer.Option(metavar="R", help=f"{RULES_HELP} By default, the map's.")]
Jobs = Annotated[int | None, typer.Option(metavar="J", min=1, max=512, help="By default, one a core.")]
Records = Annotated[Path | None, typer.Option(metavar="DIR", help="Write each battle's record here.")]
Seconds = Annotated[float, typer.Option(metavar="S", help="For each decision of a .py bot.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]
FreshSeed = Annotated[int | None, typer.Option(metavar="N", help="For the dice. By default, a new one each time.")]
Bots = Annotated[
    str | None,
    typer.Option(metavar="A,B", help="One a side: random, recruit, veteran (the default), elite or a .py file."),
]
House = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help=f"A house rule: {', '.join(HOUSE_RULES)}. May be given again.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def parse_rulebook(typed: str | None) -> RulebookName | None:
    return None if typed is None else parse_choice(typed, RULEBOOK_NAMES, "rulebook", "--rules")


def parse_house_rules(typed: list[str] | None) -> list[HouseRule]:
    names = (name for text in typed or () for name in split_commas(text))
    return [parse_choice(name, HOUSE_RULES, "house rule", "--house") for name in names]


def parse_seed(typed: int | None) -> int:
    if typed is None:
        from secrets import randbelow

        return randbelow(1_000_000)
    if abs(typed) > MAX_TYPED_SEED:
        fail(f"must be from -{MAX_TYPED_SEED} to {MAX_TYPED_SEED}", "--seed")
    return typed


def split_commas(typed: str | None) -> list[str]:
    return [] if typed is None else [part.strip() for part in typed.split(",")]


def library_of(context: typer.Context, mods: list[Path] | None, forgiving: bool = False) -> "Library":
    """Loads the library with the mods named before the command, and then those named after it."""
    from game.content.library import load_library

    paths = [*(context.obj or ()), *(mods or ())]
    for path in paths:
        require_kind(path, "mod", "map", "script")
    library = load_library(paths, forgiving=forgiving)
    for warning in library.warnings:
        warn(warning)
    if "language" in context.meta:
        _use_language(context.meta["language"], library)
    return library


def _use_language(typed: str, library: "Library") -> None:
    from game.content.translations.catalogues import catalogues_by_language, language_name, switch_language

    known, name = catalogues_by_language(library.translations), language_name(typed) or ""
    if name not in known and name.partition("_")[0] not in known:
        fail(f"there is no language called {quoted(typed)}; choose {', '.join(known)}", "--language")
    for fault in switch_language([name], library.translations):
        warn(fault)


def scenario_of(name: str, library: "Library", house: Sequence[HouseRule] = ()) -> "Scenario":
    from game.content.house_rules import with_house_rules
    from game.content.maps import load_map

    require_kind(name, "map")
    return with_house_rules(load_map(name, library, warn), house)


def check_seconds(seconds: float) -> None:
    if not 0 < seconds <= _MAX_SECONDS:
        fail(f"must be more than 0, and at most {_MAX_SECONDS}", "--seconds")
