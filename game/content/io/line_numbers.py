"""Finds the line of a TOML file on which a place such as `vehicles[2].at` is written."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from game.content.errors import ContentError, Fault
from game.content.io.names import canonical

_TOKEN = re.compile(
    "|".join(
        (
            r"#[^\n]*+",
            r'"""(?:[^"\\]++|\\[\s\S]|"(?!"")|(?!))*+"{0,5}',
            r"'''(?:[^']++|'(?!'')|(?!))*+'{0,5}",
            r'"(?:[^"\\\n]++|\\.)*+"?',
            r"'[^'\n]*+'?",
            r"""[^\s#"'\[\]{}=,.]++""",
            r"[\[\]{}=,\n]",
        )
    )
)
_STEP = re.compile(r"\[\d+\]|\.[^.\[]*")
_GRID_LINE = re.compile(r"grid\[(\d+)\]")


class LineIndex:
    """Line numbers of tables, keys and list items. The parser keeps none, so this scans text that it has accepted."""

    def __init__(self, text: str) -> None:
        self._line_of: dict[str, int] = {}
        self._grid_line: int | None = None
        self._items: Counter[str] = Counter()
        self._line = 1
        self._tokens = self._scan(text)
        table = ""
        for token in self._tokens:
            if token == "[":
                table = self._heading()
            elif token not in ("\n", "]"):
                self._value(self._key(table, token))

    def _scan(self, text: str) -> Iterator[str]:
        for found in _TOKEN.finditer(text):
            if not (token := found[0]).startswith("#"):
                yield token
                self._line += token.count("\n")

    def _note(self, place: str) -> str:
        self._line_of.setdefault(place, self._line)
        return place

    def _next_item(self, place: str) -> str:
        self._items[place] += 1
        return self._note(f"{place}[{self._items[place]}]")

    def _heading(self) -> str:
        place, is_list = "", False
        while (token := next(self._tokens, "]")) != "]":
            if token == "[":
                is_list = True
            else:
                latest = f"[{self._items[place]}]" if self._items[place] else ""
                place = self._note(place + latest + _step(token))
        # A table may be headed after tables inside it.
        self._line_of[place] = self._line_of.get(place, self._line) if is_list else self._line
        return self._next_item(place) if is_list else place

    def _key(self, place: str, token: str) -> str:
        while token != "=":
            place, token = self._note(place + _step(token)), next(self._tokens, "=")
        return place

    def _value(self, place: str) -> None:
        """Reads to the end of a key's line, or of its last bracket."""
        brackets: list[tuple[str, str]] = []
        expects_item = False
        for token in self._tokens:
            if token == "\n":
                if not brackets:
                    return
            elif token in ("]", "}"):
                brackets, expects_item = brackets[:-1], False
            elif token == ",":
                expects_item = bool(brackets)
            elif expects_item and brackets[-1][0] == "{":
                place, expects_item = self._key(brackets[-1][1], token), False
            else:
                place = self._next_item(brackets[-1][1]) if expects_item else place
                if expects_item := token in ("[", "{"):
                    brackets.append((token, place))
                elif place == ".grid" and not (token.startswith('"') and "\\n" in token):
                    self._grid_line = self._line + token.startswith(("'''\n", '"""\n'))

    def line(self, place: str) -> int | None:
        """The line of the place itself, or else of the nearest table or key that holds it."""
        if (row := _GRID_LINE.fullmatch(place)) and self._grid_line:
            return self._grid_line + int(row[1]) - 1
        found = ""
        for step in _STEP.findall(f".{place}"):
            if (deeper := found + (_step(step[1:]) if step[0] == "." else step)) in self._line_of:
                found = deeper
            # One table may be written where a list of them is expected.
            elif step != "[1]":
                break
        return self._line_of.get(found)

    def locate(self, fault: Fault) -> Fault:
        line = self.line(fault.place)
        place = _GRID_LINE.sub("grid", fault.place)
        return fault._replace(place=f"line {line}, {place}" if line else place)


@contextmanager
def locating_faults(text: str) -> Iterator[None]:
    """Adds line numbers to the faults that are raised about this TOML text."""
    try:
        yield
    except ContentError as error:
        raise ContentError(*map(LineIndex(text).locate, error.faults)) from None


def _step(key: str) -> str:
    return "." + ".".join(map(canonical, key.strip("\"'").split(".")))
