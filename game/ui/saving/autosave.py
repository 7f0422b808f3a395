"""Autosave: saves the open scene's match, with its thumbnail, on leaving and after a crash."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.language import tr
from game.ui.scene import Scene, SceneManager

if TYPE_CHECKING:
    from game.match import Match

_IDLE_SECONDS = 1.0


class Autosaver:
    """The records and the board are imported only once there is a match, so that the menu opens sooner."""

    def __init__(self, app: SceneManager) -> None:
        self._app = app
        self._match: Match | None = None
        self._notices_shown = 0
        self._pictured: object = None
        self._warned: Scene | None = None

    @property
    def match(self) -> "Match | None":
        return self._app.match

    def update(self) -> None:
        if not (match := self.match):
            return
        if match is not self._match:
            self._match, self._notices_shown = match, 0
            match.autosaving = match.battle.scenario != self._app.tried
        for notice in match.notices[self._notices_shown :]:
            self._app.toast(notice, bad=True, lasting=True)
        self._notices_shown = len(match.notices)
        moment = match.saver.path, match.battle.turn, match.over
        # Drawing it takes several frames' time, so it waits until the player is idle.
        idle = not self._app.scene.busy and self._app.clock - self._app.last_input > _IDLE_SECONDS
        if match.saver.path and idle and moment != self._pictured:
            self._pictured = moment
            self.picture(match, match.saver.path)

    def release(self, scene: Scene) -> None:
        """Saves the match of a scene that is about to close."""
        scene.retry_save()
        if match := scene.kept:
            if failure := self._save(match):
                self._app.toast(failure, bad=True, lasting=True)
            match.autosaving = False

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """Saves, and leaves. If the save fails the player decides; asking to leave a second time is an answer."""
        app, match = self._app, self.match
        for scene in app.scenes:
            scene.retry_save()
        losses = [scene.unsaved for scene in app.scenes if scene.unsaved]
        if match and (failure := self._save(match)):
            losses += [failure, tr("All that has happened since the last save will be lost.")]
        if app.scene is self._warned or not losses:
            leave()
            return
        app.confirm(tr("Leave without saving?"), "\n".join(losses), tr("Leave anyway"), leave, danger=True)
        self._warned = app.scene

    def save_after_crash(self) -> str:
        """Keeps a copy of the record, and returns a message that says where."""
        if not (match := self.match):
            return ""
        from game.records import SaveError, keep_record

        match.autosaving = False  # The last good autosave is worth more than one of a battle in disorder.
        try:
            return tr("The battle so far is saved in {path}", path=keep_record(match.record(), "crash"))
        except SaveError as error:
            return str(error)

    def picture(self, match: "Match", save: Path) -> None:
        from game.ui.menus.thumbnails import save_thumbnail

        if match.standalone:
            save_thumbnail(match, save)

    def _save(self, match: "Match") -> str:
        """Returns the error message; empty on success."""
        from game.records import SaveError
        from game.ui.saving.pending_orders import save_pending_orders

        if not match.autosaving:
            return ""
        orders = [order for scene in self._app.scenes if scene.kept is match for order in scene.orders]
        if orders and match.standalone:
            match.session = match.session.changed(drafted=True)
        try:
            save = match.write_autosave()
            if match.battle.prompt or match.over:  # In mid-turn, the picture would be ahead of the save.
                self.picture(match, save)
        except SaveError as error:
            return str(error)
        finally:
            save_pending_orders(match, orders)
        return ""
