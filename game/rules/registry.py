"""The rulebooks by name."""

from threading import Lock

from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.model.state import BattleState
from game.rules.column import ColumnRulebook
from game.rules.percentile import PercentileRulebook
from game.rules.pool import PoolRulebook
from game.rules.rulebook import Rulebook

RULEBOOKS: dict[RulebookName, type[Rulebook]] = {
    "column": ColumnRulebook,
    "percentile": PercentileRulebook,
    "pool": PoolRulebook,
}
_MOST_OPEN = 12
# Each entry holds its catalogue, so the id in its key cannot be reused.
_open: dict[tuple[RulebookName, int], tuple[Rulebook, Catalogue]] = {}
# Battles may be played on several threads.
_changing = Lock()


def get_rulebook(name: RulebookName, catalogue: Catalogue) -> Rulebook:
    """One instance for all equal catalogues, such as each record's copy, since it caches its odds."""
    entry = _open.get((name, id(catalogue)))
    if entry is None:
        with _changing:
            books = {book: None for (kind, _), (book, _) in _open.items() if kind == name}
            book = next((book for book in books if book.catalogue == catalogue), None) or RULEBOOKS[name](catalogue)
            _make_room()
            entry = _open[name, id(catalogue)] = book, catalogue
    return entry[0]


def forget_rulebooks() -> None:
    """Frees the odds that they have cached."""
    with _changing:
        _open.clear()


def _make_room() -> None:
    """Forget a copy's entry before any that a rulebook was opened for."""
    if len(_open) >= _MOST_OPEN:
        del _open[min(_open, key=lambda key: _open[key][0].catalogue is _open[key][1])]


def rulebook_of(field: BattleState) -> Rulebook:
    entry = _open.get((field.rules, id(field.catalogue)))
    return entry[0] if entry else get_rulebook(field.rules, field.catalogue)
