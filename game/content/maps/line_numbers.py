"""Finds the line of a TOML file on which a place such as `vehicles[2].at` is written."""

import re
from collections import Counter

from game.content.errors import Fault
from game.content.io.names import canonical

_STATEMENT = re.compile(
    r"""^[ \t]*+(?:\[(?P<list>\[)?[ \t]*+(?P<table>[^\W\d][\w.-]{0,80}+)[ \t]*+\]|"?(?P<key>[\w-]{1,80}+)"?[ \t]*+=)""",
    re.MULTILINE,
)
_LAST_STEP = re.compile(r"(?:\[\d+\]|\.[^.\[]*)$")
_GRID_LINE = re.compile(r"grid\[(\d+)\]")
_OPENS_ON_NEXT_LINE = re.compile(r"""[ \t]*(?:'''|\"\"\")\n""")


class LineIndex:
    """Line numbers of keys. The parser keeps none, so this scans the table headings and the keys that begin a line."""

    def __init__(self, text: str) -> None:
        self._line_of: dict[str, int] = {}
        self._grid_line: int | None = None
        self._entries: Counter[str] = Counter()
        table, line, counted = "", 1, 0
        for found in _STATEMENT.finditer(text):
            line += text.count("\n", counted, found.start())
            counted = found.start()
            if found["table"]:
                place = table = self._enter(canonical(found["table"]), bool(found["list"]))
            else:
                place = f"{table}.{canonical(found['key'])}".removeprefix(".")
            self._line_of.setdefault(place, line)
            if place == "grid" and (opening := _OPENS_ON_NEXT_LINE.match(text, found.end())):
                self._grid_line = line + opening.group().count("\n")
            elif place == "grid" and "\\n" not in text[found.end() : text.find("\n", found.end())]:
                self._grid_line = line

    def _enter(self, heading: str, is_list: bool) -> str:
        place = ""
        steps = heading.split(".")
        for depth, step in enumerate(steps, 1):
            place = f"{place}.{step}".removeprefix(".")
            self._entries[place] += is_list and depth == len(steps)
            if self._entries[place]:
                place += f"[{self._entries[place]}]"
        return place

    def line(self, place: str) -> int | None:
        """The line of the place itself, or else of the nearest table or key that holds it."""
        if (row := _GRID_LINE.fullmatch(place)) and self._grid_line:
            return self._grid_line + int(row[1]) - 1
        place = canonical(place)
        while place not in self._line_of and (step := _LAST_STEP.search(place)):
            place = place[: step.start()]
        return self._line_of.get(place)

    def locate(self, fault: Fault) -> Fault:
        line = self.line(fault.place)
        place = _GRID_LINE.sub("grid", fault.place)
        return fault._replace(place=f"line {line}, {place}" if line else place)
