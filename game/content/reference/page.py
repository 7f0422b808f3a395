"""The manual's reference page. `python -m game.content.reference.page` writes it afresh."""

from game.content.io.files import write_atomically
from game.content.io.paths import ASSETS
from game.content.library import stock_catalogue
from game.content.reference.tables import ReferenceTable, tables
from game.content.schema.catalogue import Catalogue

PAGE = ASSETS.parent / "docs" / "players" / "reference.md"

_OPENING = """\
# Reference

The stock game's gear, species, vehicles and tables, under the names that files and commands take. Most figures are our
own and not the tabletop games'; the files in `assets/gear` and `assets/rules` say which.
[Modding](../authors/modding.md) explains each trait.
`python -m game.content.reference.page` generates this page from those files.

| Rulebook | Damage | Armour |
|---|---|---|
| [Column](../rules-column.md) | The maximum, dealt on Cobalt | The share that it absorbs |
| [Percentile](../rules-percentile.md) | Dice, with the lethality in brackets | Points taken off each hit |
| [Pool](../rules-pool.md) | Dice (`d` is a d6), and the type that sets the save | Dice to save against any weapon |
"""


def page(catalogue: Catalogue) -> str:
    return "\n".join([_OPENING, *map(_markdown, tables(catalogue))])


def _markdown(table: ReferenceTable) -> str:
    note = [table.note, ""] if table.note else []
    heading, *rows = (f"| {' | '.join(cells)} |" for cells in (table.headings, *table.rows))
    return "\n".join([f"## {table.title}", "", *note, heading, "|---" * len(table.headings) + "|", *rows, ""])


if __name__ == "__main__":
    write_atomically(PAGE, page(stock_catalogue()).encode())
