"""Who may see what of a replay: an unfinished battle shows only through the viewer's own fog, until that is lifted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.content.errors import ContentError
from game.language import listed, proper, tr
from game.match import Match
from game.match.seating import Viewers, person_key, screen_viewers
from game.records import Record, SaveError, load_record, save_record
from game.records.reading import peek_label
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.in_battle.handover import CurtainScene
from game.ui.scene import SceneManager
from game.ui.spectator.replay import ReplayScene
from game.ui.spectator.scene import ToolbarButton

_FOGGED_ACTIONS = (
    "pause", "step", "step-back", "next-turn", "previous-turn", "faster", "slower", "log", "fog", "follow",
    "next-unit", "previous-unit",
)  # fmt: skip
"""Those that show nothing beyond the view on screen."""


class _BlankDialog(Dialog):
    """A question for somebody who may not see the screen beneath."""

    overlay = False


class FoggedReplayScene(ReplayScene):
    def __init__(self, app: SceneManager, record: Record, sides: Sequence[int], file: Path | None) -> None:
        super().__init__(app, record)
        self._sides = sides
        self.screening.set_viewpoint(sides[0])
        lift = partial(self._lift_fog, record, file)
        self.actions = {name: self.actions[name] for name in _FOGGED_ACTIONS} | {"take-over": lift}

    def _lift_fog(self, record: Record, file: Path | None) -> None:
        app, side = self.app, self._sides[0]
        if not _has_rivals(record):
            _ask_to_lift(app, record, file, app.replace)
            return

        def show(replay: ReplayScene) -> None:
            app.pop()
            app.replace(replay)

        # A rival who says no must not be left looking at this side's board.
        app.push(CurtainScene(app, side, listed(_names(record, self._sides))))
        _ask_to_lift(app, record, file, show)

    def buttons(self) -> tuple[list[ToolbarButton], list[ToolbarButton]]:
        lift = ToolbarButton(
            "take-over", tr("Lift fog"), tr("This battle is not over, so you see only what your side saw.")
        )
        return super().buttons()[0], [lift]

    def _fogs(self) -> dict[int | None, str]:
        return {side: label for side, label in super()._fogs().items() if side in self._sides}


def open_replay(app: SceneManager, record: Record, file: Path | None = None, position: int | None = None) -> None:
    """`file` is where the record is kept, and where giving the battle up is noted.

    A battle without secrets opens at `position` in its journal, if that is given.
    """
    if not record.secret:
        app.push(replay := ReplayScene(app, record))
        if position is not None:
            replay.seek(position + 1)
        return
    parties: dict[Viewers, list[int]] = {}
    for side, viewers in screen_viewers(record.scenario, record.seats, record.session).items():
        parties.setdefault(viewers, []).append(side)

    def watch(sides: Sequence[int]) -> None:
        app.push(FoggedReplayScene(app, record, sides, file))

    at_screen = {scene.viewing_side for scene in app.scenes if _is_playing(scene.kept, record)}
    if own := next((sides for sides in parties.values() if len(parties) == 1 or at_screen & set(sides)), None):
        watch(own)
        return
    players = [DialogButton(listed(_names(record, sides)), partial(watch, sides)) for sides in parties.values()]
    lift = DialogButton(tr("Lift fog"), partial(_ask_to_lift, app, record, file, app.push))
    words = tr("This battle is not over, so it replays through one player's fog. Everyone else, look away.")
    if not app.scenes:
        app.home()  # A dialog needs a screen to lie on.
    app.push(Dialog(app, tr("Who is watching?"), words, [DialogButton(tr("Cancel")), *players, lift]))


def _is_playing(match: Match | None, record: Record) -> bool:
    return match is not None and (match.battle.seed, match.battle.scenario) == (record.seed, record.scenario)


def _has_rivals(record: Record) -> bool:
    return len(set(map(record.scenario.field.team_of, record.owners))) > 1


def _names(record: Record, sides: Sequence[int]) -> list[str]:
    return list({person_key(record.seats[side].name): proper(record.seats[side].name) for side in sides}.values())


def _ask_to_lift(app: SceneManager, record: Record, file: Path | None, show: Callable[[ReplayScene], object]) -> None:
    def lift() -> None:
        show(ReplayScene(app, record))

    if _has_rivals(record):
        _ask_each(app, _names(record, record.owners), lift)
    else:
        words = tr("The fog lifts only if you give this battle up. If you go on with this save, your side concedes.")
        app.confirm(
            tr("Give the battle up?"), words, tr("Give up"), partial(_give_up, app, record, file, lift), danger=True
        )


def _ask_each(app: SceneManager, names: Sequence[str], then: Callable[[], object]) -> None:
    if not names:
        then()
        return
    words = tr("Everyone will see every side's units and orders. The battle can go on afterwards.")
    answers = [
        DialogButton(tr("Cancel")),
        DialogButton(tr("I agree"), partial(_ask_each, app, names[1:], then), "danger"),
    ]
    app.push(_BlankDialog(app, tr("{name}, lift the fog?", name=names[0]), words, answers))


def _give_up(app: SceneManager, record: Record, file: Path | None, then: Callable[[], object]) -> None:
    """Notes it in the save, and in the battle on screen if that is the same one."""
    try:
        if file:
            saved = load_record(file)  # It may have been saved again since the replay opened.
            given_up = replace(saved, session=saved.session.changed(conceding=tuple(saved.owners)))
            save_record(given_up, file, peek_label(file).name)
    except (ContentError, SaveError) as error:
        app.tell(tr("The battle was not given up"), str(error))
        return
    if (live := app.match) and _is_playing(live, record):
        live.session = live.session.changed(conceding=tuple(live.owners))
    then()
