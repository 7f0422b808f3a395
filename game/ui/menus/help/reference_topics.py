"""Topics of the rules reference: the pages in `assets/help`, and tables made from the catalogue in force."""

from typing import NamedTuple, get_args

from game.content.io.names import title_of
from game.content.io.paths import ASSETS
from game.content.reference import ReferenceTable, tables
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.vocabulary import Factor
from game.ui.input.keymap import Keymap, key_groups


class Article(NamedTuple):
    title: str
    lines: tuple[str, ...]
    """Each a paragraph, a `## heading` or a `- point`."""


Topic = Article | ReferenceTable


def topics(catalogue: Catalogue, rules: RulebookName, keymap: Keymap) -> list[Topic]:
    return [*_articles(catalogue), _keys(keymap), _circumstances(catalogue), *tables(catalogue, rules)]


def filter_topic(topic: Topic, sought: str) -> Topic | None:
    """The topic if it mentions the words; of a table, only the rows that do."""
    sought = sought.strip().casefold()
    if sought in topic.title.casefold():
        return topic
    if isinstance(topic, Article):
        return topic if any(sought in line.casefold() for line in topic.lines) else None
    rows = [row for row in topic.rows if any(sought in cell.casefold() for cell in row)]
    return ReferenceTable(topic.title, topic.headings, tuple(rows), topic.note) if rows else None


def _articles(catalogue: Catalogue) -> list[Article]:
    """A page names a figure as `{numbers.movement.climb}`, so that it stays true when mods or tuning change it."""
    figures = {name: getattr(catalogue, name) for name in ("numbers", *RULEBOOK_NAMES)}
    articles = []
    for path in sorted((ASSETS / "help").glob("*.md")):
        text = path.read_text(encoding="utf-8").format_map(figures).replace("\n- ", "\n\n- ")
        title, *blocks = (" ".join(block.split()) for block in text.split("\n\n") if block.strip())
        articles.append(Article(title.removeprefix("# "), tuple(blocks)))
    return articles


def _keys(keymap: Keymap) -> ReferenceTable:
    rows = [
        (action.title, keymap.all_labels(name, action_name), group.title)
        for name, group in key_groups().items()
        for action_name, action in group.actions.items()
    ]
    note = "Options changes them. Esc always cancels or goes back."
    return ReferenceTable("Keys", ("Action", "Key", "Where"), tuple(rows), note)


def _circumstances(catalogue: Catalogue) -> ReferenceTable:
    books = [catalogue.under(name) for name in RULEBOOK_NAMES]
    rows = [(title_of(factor), *(book.price_words(factor) for book in books)) for factor in get_args(Factor)]
    note = "Slow and quick count once for the attacker and once for the target. A disadvantage undoes an advantage."
    return ReferenceTable("Modifiers", ("Circumstance", *(book.price_heading for book in books)), tuple(rows), note)
