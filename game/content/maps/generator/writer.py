"""Writes a finished draft as a map file."""

import tomlkit

from game.content.maps.generator.config import Table
from game.content.maps.generator.draft import Draft

_PHRASES = "# How the texts above were put together, for translation. A text that you change reads as you wrote it."


def map_text(draft: Draft) -> str:
    briefing = " ".join(draft.briefing)
    header = tomlkit.dumps({**draft.header, "turn_limit": draft.turns, "briefing": briefing})
    rows = "\n".join(draft.site.terrain.changed(draft.site.changes).rows)
    body = _arrays(draft.tables)
    texts = [draft.briefing, *([text] for text in draft.sentences if tomlkit.string(text).as_string() in body)]
    phrases = [{"parts": [draft.sentences.get(part, {"text": part}) for part in parts]} for parts in texts]
    return f"{header}\ngrid = '''\n{rows}\n'''\n\n{body}\n{_PHRASES}\n{_arrays({'phrases': phrases})}"


def _arrays(tables: dict[str, list[Table]]) -> str:
    document = tomlkit.document()
    for name, entries in tables.items():
        array = tomlkit.aot()
        for entry in entries:
            table = tomlkit.table()
            table.update({key: _inline(value) for key, value in entry.items()})
            array.append(table)
        document[name] = array
    return tomlkit.dumps(document)


def _inline(value: object) -> object:
    """Tables inside an entry are written in braces, and a list of several takes a line for each."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list) and value and isinstance(value[0], dict):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1)
    return value
