"""The rulebooks by name."""

from game.content.catalogue import Catalogue
from game.content.vocabulary import RulebookName
from game.model.field import Field
from game.rules.column import Column
from game.rules.percentile import Percentile
from game.rules.pool import Pool
from game.rules.rulebook import Rulebook

RULEBOOKS: dict[RulebookName, type[Rulebook]] = {"column": Column, "percentile": Percentile, "pool": Pool}
_MOST_OPEN = 12
# Each open rulebook holds its catalogue, so the id in its key cannot be reused.
_open: dict[tuple[RulebookName, int], Rulebook] = {}


def open_rulebook(name: RulebookName, catalogue: Catalogue) -> Rulebook:
    """One shared instance for each catalogue, since it remembers the odds that it has worked out."""
    book = _open.get((name, id(catalogue)))
    if book is None:
        if len(_open) >= _MOST_OPEN:
            _open.clear()
        book = _open[name, id(catalogue)] = RULEBOOKS[name](catalogue)
    return book


def rulebook_of(field: Field) -> Rulebook:
    return open_rulebook(field.rules, field.catalogue)
