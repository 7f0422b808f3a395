"""The manual's reference page. `python -m game.content.reference.page` writes it afresh."""

from itertools import compress

from game.content.io.files import write_atomically
from game.content.io.paths import ASSETS
from game.content.library import stock_catalogue
from game.content.reference.tables import ReferenceTable, tables
from game.content.schema.catalogue import Catalogue

PAGE = ASSETS.parent / "docs" / "players" / "reference.md"

_DESCRIBED = ("Talents", "Specialists")
"""The tables whose other columns do not say what an entry does."""

_OPENING = """\
# Reference

These are the stock game's gear, species, vehicles and talents, under the names that files and commands take.
**Rules** in the game's menu has the same tables in full, with every description. Most figures are our own, and the
files in `assets/gear` and `assets/rules` say which. [Modding](../authors/modding.md) explains each trait.
`python -m game.content.reference.page` generates this page.

| Rulebook | Damage | Armour |
|---|---|---|
| [Column](../rules-column.md) | The maximum, dealt on Cobalt | The share that it absorbs |
| [Percentile](../rules-percentile.md) | Dice, with the lethality in brackets | Points taken off each hit |
| [Pool](../rules-pool.md) | Dice (`d` is a d6), and the type that sets the save | Dice to save against any weapon |
"""


def page(catalogue: Catalogue) -> str:
    """Heavy missiles and enemy talents are only named, since type I missiles and the specialists stand for them."""
    only_named = {name for name, each in catalogue.explosives.items() if each.launch_turns > 1}
    only_named |= {name for name, each in catalogue.talents.items() if not each.roles}
    return "\n".join([_OPENING, *(_markdown(table, only_named) for table in tables(catalogue))])


def _markdown(table: ReferenceTable, only_named: set[str]) -> str:
    kept = [heading != "Description" or table.title in _DESCRIBED for heading in table.headings]
    shown = [table.headings, *(row for row in table.rows if row[0] not in only_named)]
    heading, *rows = (f"| {' | '.join(compress(cells, kept))} |" for cells in shown)
    note = [table.note, ""] if table.note else []
    others = ", ".join(row[0] for row in table.rows if row[0] in only_named)
    rest = [f"The game's table also has {others}.", ""] if others else []
    return "\n".join([f"## {table.title}", "", *note, heading, "|---" * sum(kept) + "|", *rows, "", *rest])


if __name__ == "__main__":
    write_atomically(PAGE, page(stock_catalogue()).encode())
