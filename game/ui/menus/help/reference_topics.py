"""Topics of the rules reference: the pages in `assets/help`, and tables made from the catalogue in force."""

from typing import NamedTuple, get_args

from game.content.io.paths import ASSETS
from game.content.reference import ReferenceTable, tables
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.translations.pages import page_blocks
from game.content.vocabulary import Factor
from game.language import term_title, tr
from game.language.text import PLACE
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
        blocks = page_blocks(path.read_text(encoding="utf-8"))
        title, *lines = (f"{marker} {_filled(words, figures)}".strip() for marker, words in blocks)
        articles.append(Article(title.removeprefix("# "), tuple(lines)))
    return articles


def _filled(words: str, figures: dict[str, object]) -> str:
    """The places are looked up from the English, so that a translation can reach nothing else."""
    return tr(words, **{place[1]: place[0].format_map(figures) for place in PLACE.finditer(words)})


def _keys(keymap: Keymap) -> ReferenceTable:
    rows = [
        (tr(action.title), keymap.all_labels(name, action_name), tr(group.title))
        for name, group in key_groups().items()
        for action_name, action in group.actions.items()
    ]
    note = tr("Options changes them. Esc always cancels or goes back.")
    return ReferenceTable(tr("Keys"), (tr("Action"), tr("Key"), tr("Where")), tuple(rows), note)


def _circumstances(catalogue: Catalogue) -> ReferenceTable:
    books = [catalogue.under(name) for name in RULEBOOK_NAMES]
    rows = [(term_title(factor), *(book.price_words(factor) for book in books)) for factor in get_args(Factor)]
    note = tr("Slow and quick count once for the attacker and once for the target. A disadvantage undoes an advantage.")
    return ReferenceTable(
        tr("Modifiers"), (tr("Circumstance"), *(tr(book.price_heading) for book in books)), tuple(rows), note
    )
