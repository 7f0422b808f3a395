"""Adapters for released functions of `ui` that are now methods of the scene manager."""

from collections.abc import Iterator

from game.match import Match
from game.records import Record
from game.ui.scene import SceneManager


def play(app: SceneManager, match: Match) -> None:
    app.play(match)


def watch(app: SceneManager, matches: Iterator[Match]) -> None:
    app.watch(matches)


def replay(app: SceneManager, record: Record) -> None:
    app.replay(record)
