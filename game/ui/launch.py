"""Entry points that open the window. Each returns when the player quits, and raises NoDisplay."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.content.io.files import write_atomically
from game.content.io.paths import data_folder
from game.content.library import Library
from game.language import tr
from game.ui.app import App
from game.ui.dialog import Dialog, DialogButton
from game.ui.system.display import HEADLESS_DRIVERS, NoDisplay

if TYPE_CHECKING:
    from game.editor.files import MapFile
    from game.match import Match
    from game.match.batch.programmes import Programme
    from game.records import Record

__all__ = [
    "NoDisplay",
    "open_battle",
    "open_campaign",
    "open_demo",
    "open_editor",
    "open_highlights",
    "open_menu",
    "open_replay",
    "open_tournament",
]


def open_menu(library: Library) -> None:
    _run(library, App.home)


def open_battle(match: "Match", library: Library) -> None:
    _run(library, lambda app: app.play(match))


def open_campaign(path: Path | None, library: Library) -> None:
    """Goes on with that file, or founds a company in it. With none, it opens the list of companies."""
    from game.ui.campaign import menu

    def begin(app: App) -> None:
        app.home()
        if path is None:
            menu.open_menu(app)
        elif path.exists():
            menu.open_campaign(app, path)
        else:
            menu.open_founding(app, path)

    _run(library, begin)


def open_demo(matches: "Iterator[Match]", library: Library, panels: bool = False) -> None:
    _run(library, lambda app: app.watch(matches, panels))


def open_highlights(record: "Record", library: Library) -> None:
    _run(library, lambda app: app.highlights(record))


def open_editor(file: "MapFile | None", library: Library) -> None:
    from game.ui.editor.scene import EditorScene
    from game.ui.editor.start import EditorStartScene

    _run(library, lambda app: app.push(EditorScene(app, file) if file else EditorStartScene(app)))


def open_replay(record: "Record", library: Library, file: Path | None = None) -> None:
    _run(library, lambda app: app.replay(record, file))


def open_tournament(programme: "Programme", library: Library) -> None:
    from game.ui.spectator.tournament import TournamentScene

    _run(library, lambda app: app.push(TournamentScene(app, programme)))


def _run(library: Library, begin: Callable[[App], object]) -> None:
    app = App(library)
    try:
        begin(app)
        app.run()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        _report_crash(app, error)
        raise SystemExit(1) from error
    finally:
        app.close()
        pygame.quit()


def _report_crash(app: App, error: Exception) -> None:
    """Says where the record and the details are: in the terminal, and in the window if that still works."""
    details = "".join(traceback.format_exception(error))
    lines = [tr("Enfilade has met a fault of its own ({fault}), and must close.", fault=type(error).__name__)]
    with suppress(Exception):
        lines.append(app.keeper.save_after_crash())
    app.scenes = []  # They may be in no state to close.
    try:
        write_atomically(log := data_folder() / "crash.log", details.encode(errors="replace"))
        lines.append(tr("The details are in {path}", path=log))
    except OSError:
        print(details, file=sys.stderr)
    words = "\n".join(filter(None, lines))
    print(words, file=sys.stderr)
    if pygame.display.get_driver() in HEADLESS_DRIVERS:
        return
    with suppress(Exception, KeyboardInterrupt):
        app.push(_CrashDialog(app, tr("Sorry"), words, [DialogButton(tr("Close"), look="primary")]))
        app.run()


class _CrashDialog(Dialog):
    def close(self) -> None:
        self.app.running = False
