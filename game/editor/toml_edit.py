"""Edits TOML text so that all else keeps its place, comments included."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from uuid import uuid4

import tomlrt
from tomlrt import AoT, Array, Document, Table

from game.content.io.names import canonical
from game.content.io.validation import KeyPath

# tomlrt's own `del` takes along every comment above an entry, even a heading over many. So lines are marked, then cut.
_GONE = uuid4().hex
_GONE_KEY = re.compile(rf"^([ \t]*).*{_GONE}[\"'][ \t]*(?:(#.*\n?)|\n?)", re.MULTILINE)
_GONE_HEADER = re.compile(rf"^(\n*)[ \t]*\[.*{_GONE}\n?((?:[ \t]*#.*\n)+(?=[ \t]*\n)|)(?=(.?))", re.MULTILINE)


def find_key(table: Mapping[str, Any], key: str) -> str:
    """The key as the author spelt it."""
    return key if key in table else next((each for each in table if canonical(each) == canonical(key)), key)


def look_up(data: Any, path: KeyPath) -> tuple[KeyPath, Any]:
    """The path as the author spelt it, and what is there or None."""
    spelt: list[str | int] = []
    for step in path:
        if isinstance(step, str):
            step = find_key(data, step) if isinstance(data, dict) else step
            data = data.get(step) if isinstance(data, dict) else None
        else:
            data = data[step] if isinstance(data, list) and step < len(data) else None
        spelt.append(step)
    return tuple(spelt), data


def edited(text: str, changes: Mapping[KeyPath, object]) -> str:
    """None removes, and the index after a list's last appends. All paths are places in the text as it is given."""
    document = tomlrt.loads(text)
    removed: set[Any] = set()
    for typed, value in changes.items():
        path, old = look_up(document, typed)
        value = _with_lists(value)
        if value is None and old is not None:
            removed.add(path)
        elif isinstance(old, list) and old and value == old[:-1]:
            # The items that stay keep their comments.
            removed.add((*path, len(old) - 1))
        elif isinstance(old, list) and old and isinstance(value, list) and value[:-1] == old:
            document = _put(document, (*path, len(old)), value[-1])
        elif value is not None:
            document = _put(document, path, value)
    # From the end, so that the earlier items keep their places.
    for path in sorted(removed, reverse=True):
        _remove(look_up(document, path[:-1])[1], path[-1], keep_comments=False)
    return _rendered(document, keep_comments=False)


def swapped(text: str, path: KeyPath, first: int, second: int) -> str:
    """Two items of a list change places, with their comments."""
    document = tomlrt.loads(text)
    items = look_up(document, path)[1]
    places = iter([{first: second, second: first}.get(index, index) for index in range(len(items))])
    items.sort(key=lambda _: next(places))
    return tomlrt.dumps(document)


def _with_lists(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _with_lists(item) for key, item in value.items()}
    return list(map(_with_lists, value)) if isinstance(value, list | tuple) else value


def _put(document: Document, path: KeyPath, value: Any) -> Document:
    above, key = path[:-1], path[-1]
    holder, old = look_up(document, above)[1], look_up(document, path)[1]
    if isinstance(key, str) and not isinstance(holder, dict):
        headed = len(above) == 1 and isinstance(value, dict)
        return _put(document, above, Table.section({key: Table.section(value)}) if headed else {key: value})
    if isinstance(key, int) and not isinstance(holder, list):
        if holder is None and len(above) == 1 and isinstance(value, dict):
            return _put(document, above, AoT([value]))
        # Where a list is wanted, a lone table may have stood for it.
        return _put(document, above, [holder.to_dict(), value] if isinstance(holder, Table) and key else [value])
    if _is_section(old) and isinstance(value, dict):
        for name in list(old):
            _remove(old, name, keep_comments=True)
        document = tomlrt.loads(_rendered(document, keep_comments=True))
        for name, item in value.items():
            document = _put(document, (*path, name), item)
    elif _is_section(old) or isinstance(old, AoT):
        _remove(holder, key, keep_comments=True)
        return _put(tomlrt.loads(_rendered(document, keep_comments=True)), path, value)
    elif isinstance(key, int) and old is None:
        holder.append(value)
    elif old is None and len(above) == 1 and isinstance(key, str) and _is_section(holder) and type(value) is dict:
        holder[key] = Table.section(value)
    else:
        holder[key] = value
    return document


def _is_section(value: object) -> bool:
    """Whether it is a table that is written as lines, and not in braces."""
    return isinstance(value, Table) and not value.is_inline


def _remove(holder: Any, key: Any, keep_comments: bool) -> None:
    item = holder[key]
    if isinstance(holder, Array) or (isinstance(holder, Table) and holder.is_inline):
        del holder[key]
    elif isinstance(item, AoT) or _is_section(item):
        for inner in range(len(item)) if isinstance(item, AoT) else list(item):
            _remove(item, inner, keep_comments)
        # A table of dotted keys has no header.
        with suppress(tomlrt.TOMLError):
            if isinstance(item, Table):
                beside = [item.header_comment] if item.header_comment else []
                item.header_leading_comments = (*item.header_leading_comments, *beside) if keep_comments else ()
                item.header_comment = _GONE
    else:
        holder[key] = _GONE
        if not keep_comments:
            holder.comments.pop(key, None)
            # Above the first key is the file's own heading.
            if not (isinstance(holder, Document) and key == next(iter(holder))):
                holder.leading_comments.pop(key, None)


def _rendered(document: Document, keep_comments: bool) -> str:
    text = tomlrt.dumps(document)
    if _GONE not in text:
        return text
    text = _GONE_KEY.sub(lambda line: line[1] + line[2] if line[2] else "", text)
    if keep_comments:
        return _GONE_HEADER.sub(r"\1\2", text)
    # The blank lines above stay only if something follows directly.
    return _GONE_HEADER.sub(lambda header: header[1] if header[3] else "", text)
