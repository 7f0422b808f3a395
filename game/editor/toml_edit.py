"""Edits TOML text by splicing, so that all else keeps its place.

tomlkit's documents will not do: they regroup interleaved tables, and tie a comment to the entry above it.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Literal, NamedTuple

import tomlkit

from game.content.io.line_numbers import TOML_TOKEN
from game.content.io.names import canonical
from game.content.io.validation import KeyPath

_COMMA = re.compile(r"(?:\s|#[^\n]*+)*+,")
_LINE_END = re.compile(r"[ \t]*(#[^\n]*)?(?:\n|\Z)")
_COMMENTS_BELOW = re.compile(r"(?:[ \t]*#[^\n]*\n)+(?=[ \t]*\n)")


class _Span(NamedTuple):
    """A table's header, a key with its value, or an item of a list."""

    path: KeyPath
    holder: KeyPath
    """The table or list that it is written in."""
    kind: Literal["header", "line", "bracketed"]
    previous: int
    """Where the token before it ends. Only blanks and comments lie between."""
    start: int
    value: int
    end: int


class _Scanner:
    """Finds the spans of valid TOML."""

    def __init__(self, text: str) -> None:
        self.spans: dict[KeyPath, _Span] = {}
        self._text, self._end = text, 0
        self._tokens = [token for token in TOML_TOKEN.finditer(text) if token[0][0] not in "#\n"][::-1]
        self._lengths: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        while self._tokens:
            if self._next == "[":
                table = self._header()
            else:
                self._entry(table, "line")

    @property
    def _next(self) -> str:
        return self._tokens[-1][0]

    def _take(self) -> str:
        self._end = (token := self._tokens.pop()).end()
        return token[0]

    def _keys(self, until: str) -> Iterator[str]:
        while (token := self._take()) != until:
            yield tomllib.loads(f"key = {token}")["key"] if token[0] in "\"'" else token

    def _header(self) -> KeyPath:
        previous, start = self._end, self._tokens[-1].start()
        self._take()
        if listed := self._next == "[":
            self._take()
        path: KeyPath = ()
        for key in self._keys("]"):
            path = (*path, self._lengths[path] - 1, key) if self._lengths[path] else (*path, key)
        if listed:
            self._take()
            self._lengths[path] += 1
            path = (*path, self._lengths[path] - 1)
        self.spans[path] = _Span(path, path[:-1], "header", previous, start, start, self._end)
        return path

    def _entry(self, holder: KeyPath, kind: Literal["line", "bracketed"], index: int | None = None) -> None:
        previous, start = self._end, self._tokens[-1].start()
        path = (*holder, *self._keys("=")) if index is None else (*holder, index)
        value = self._tokens[-1].start()
        if (opening := self._take()) in ("[", "{"):
            count = 0
            while self._next not in ("]", "}"):
                self._entry(path, "bracketed", count if opening == "[" else None)
                count += 1
                if self._next == ",":
                    self._take()
            self._take()
        else:
            # A fraction or a date is several tokens.
            while (
                self._tokens
                and self._next not in ",]}"
                and "\n" not in self._text[self._end : self._tokens[-1].start()]
            ):
                self._take()
        self.spans[path] = _Span(path, holder, kind, previous, start, value, self._end)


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


def inline(value: object) -> Any:
    """A value as TOML that stays on one line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    return tomlkit.item(value)


def written_value(text: str, path: KeyPath) -> slice:
    """Where a key's value stands in the text."""
    span = _Scanner(text).spans[path]
    return slice(span.value, span.end)


def edited(text: str, changes: Mapping[KeyPath, object]) -> str:
    """None removes, and the index after a list's last appends. All paths are places in the text as it is given."""
    data, spans = tomllib.loads(text), _Scanner(text).spans
    replaced: dict[_Span, object] = {}
    others: dict[KeyPath, object] = {}
    removed: set[KeyPath] = set()
    for typed, value in changes.items():
        path, old = look_up(data, typed)
        span = spans.get(path)
        if value is None:
            removed.add(path)
        elif isinstance(old, list) and old and isinstance(value, list) and value[:-1] == old:
            # The items that stay keep their comments.
            others[*path, len(old)] = value[-1]
        elif isinstance(old, list) and old and value == old[:-1]:
            removed.add((*path, len(old) - 1))
        elif span and span.kind != "header":
            replaced[span] = value
        else:
            others[path] = value
    # In one pass, since a mirrored map changes hundreds of values.
    for span in sorted(replaced, key=lambda span: -span.value):
        text = text[: span.value] + _written(replaced[span]) + text[span.end :]
    for path, value in others.items():
        text = _put(text, path, value)
    return _remove(text, removed) if removed else text


def _put(text: str, path: KeyPath, value: Any) -> str:
    data, spans = tomllib.loads(text), _Scanner(text).spans
    path, old = look_up(data, path)
    above, parent = path[:-1], look_up(data, path[:-1])[1]
    span = spans.get(path)
    if span and span.kind != "header":
        return text[: span.value] + _written(value) + text[span.end :]
    if span and isinstance(value, dict):
        text = _remove(text, [(*path, key) for key in old], keep_comments=True)
        for key, item in value.items():
            text = _put(text, (*path, key), item)
        return text
    if old is not None:
        return _put(_remove(text, [path], keep_comments=True), path, value)
    if isinstance(key := path[-1], str):
        if not isinstance(parent, dict):
            return _put(text, above, {key: value})
        holder = next((path[:depth] for depth in range(len(above), 0, -1) if path[:depth] in spans), ())
        return _insert(text, spans, holder, _pair(path[len(holder) :], value))
    if isinstance(parent, list) and above in spans:
        return _insert(text, spans, above, _written(value))
    if isinstance(value, dict) and (isinstance(parent, list) or (parent is None and len(above) == 1)):
        ends = [span.end for span in spans.values() if span.path[: len(above)] == above]
        at = _line_end(text, max(ends)) if ends else len(text.rstrip("\n"))
        at += len(below[0]) if (below := _COMMENTS_BELOW.match(text, at + 1)) else 0
        lines = ["", "", f"[[{_dotted(above)}]]", *(_pair((key,), item) for key, item in value.items())]
        return text[:at] + "\n".join(lines) + text[at:]
    # Where a list is wanted, a lone table may have stood for it.
    return _put(text, above, [parent, value] if isinstance(parent, dict) and key else [value])


def _written(value: object) -> str:
    return str(inline(value).as_string())


def _dotted(path: KeyPath) -> str:
    return ".".join(tomlkit.key(step).as_string() for step in path if isinstance(step, str))


def _pair(keys: KeyPath, value: object) -> str:
    return f"{_dotted(keys)} = {_written(value)}"


def _line_end(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)


def _indent(text: str, span: _Span) -> str | None:
    """None unless the span begins its line."""
    before = text[text.rfind("\n", 0, span.start) + 1 : span.start]
    return None if before.strip() else before


def _insert(text: str, spans: dict[KeyPath, _Span], holder: KeyPath, new: str) -> str:
    """Writes a key or an item after the last of a table or a list."""
    own = spans.get(holder)
    last = next((span for span in reversed(spans.values()) if span.holder == holder and span.kind != "header"), None)
    if own is None or own.kind == "header":
        anchor = last or own
        if anchor is None:
            return f"{new}\n{text}"
        at = _line_end(text, anchor.end)
        return f"{text[:at]}\n{_indent(text, anchor) or ''}{new}{text[at:]}"
    if last is None:
        return text[: own.value + 1] + new + text[own.value + 1 :]
    comma = _COMMA.match(text, last.end)
    after = comma.end() if comma else last.end
    if (indent := _indent(text, last)) is None or not _LINE_END.match(text, after):
        return f"{text[: last.end]}, {new}{text[last.end :]}"
    at = _line_end(text, after)
    return f"{text[:after]}{'' if comma else ','}{text[after:at]}\n{indent}{new},{text[at:]}"


def _remove(text: str, paths: Collection[KeyPath], keep_comments: bool = False) -> str:
    def doomed(path: KeyPath) -> bool:
        return any(path[: depth + 1] in paths for depth in range(len(path)))

    # What is in brackets goes with them. From the end, so that the earlier spans stay true.
    spans = _Scanner(text).spans.values()
    outermost = (span for span in spans if doomed(span.path) and not (span.kind == "bracketed" and doomed(span.holder)))
    for span in sorted(outermost, key=lambda span: -span.start):
        text = _cut(text, span, keep_comments, span.kind == "line" and doomed(span.holder))
    return text


def _cut(text: str, span: _Span, keep_comments: bool, with_table: bool) -> str:
    """Takes out a span, with the comments beside it and directly above it."""
    comma = _COMMA.match(text, span.end) if span.kind == "bracketed" else None
    end, indent = comma.end() if comma else span.end, _indent(text, span)
    rest = _LINE_END.match(text, end)
    if indent is None or rest is None:
        if comma:
            return text[: span.start] + text[end:].lstrip(" ")
        separated = text[span.previous - 1] == "," and indent is None
        return text[: span.previous - 1 if separated else span.start] + text[end:]
    start, end = span.start - len(indent), rest.end()
    if keep_comments:
        return text[:start] + (f"{indent}{rest[1]}\n" if rest[1] else "") + text[end:]
    if with_table and (below := _COMMENTS_BELOW.match(text, end)):
        end = below.end()
    # The first is the end of an earlier line; or, at the top, the file's own heading stays.
    above = text[span.previous : start].split("\n")[1:-1] if span.previous else []
    while above and above[-1].strip():
        start -= len(above.pop()) + 1
    while span.kind == "header" and above and not above[-1].strip() and text[end : end + 1] in ("", "\n"):
        start -= len(above.pop()) + 1
    return text[:start] + text[end:]
