"""The demo screen: bots fight while the player watches."""

from collections.abc import Iterator, Mapping, Sequence

from pygame import Event, Rect

from game.language import tr
from game.match import Match
from game.match.tally import Tally
from game.match.titles import side_titles
from game.ui.board.animation.timing import think_time
from game.ui.menus.results.report import ReportScene
from game.ui.scene import SceneManager
from game.ui.spectator.caches import empty_caches
from game.ui.spectator.captions import draw_caption, thinking_text
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.screen import PresentationScreen
from game.ui.spectator.scene import SpectatorScene, ToolbarButton
from game.ui.spectator.standings import StandingsScene
from game.ui.spectator.viewer import LiveViewer
from game.ui.widgets.canvas import Canvas

_END_LINGERS = 3.0
_PRESENTATION_ACTIONS = ("pause", "faster", "slower", "next-turn", "panels", "take-over", "skip", "report")


class DemoScene(SpectatorScene):
    """Shows each match in turn, with the tally between them and the report after the last. There must be one."""

    screening: LiveViewer
    unrepeated = ("skip", "pause")

    def __init__(self, app: SceneManager, matches: Iterator[Match], presenting: bool = False) -> None:
        super().__init__(app, LiveViewer(next(matches), app.spare))
        self._matches = matches
        self.tally = Tally()
        self.tally.begin(self.match)
        self._notices_told = 0
        self._taken_over = False
        self._starved = 0.0
        self._drawn: object = None
        self.explaining = False
        self.presentation = self._present() if presenting else None
        """None while the panels are shown."""
        self.actions |= {
            "next-turn": self._next_turn,
            "panels": self._toggle_panels,
            "why": self._toggle_explaining,
            "take-over": self._offer_sides,
            "skip": self._next_demo,
            "report": lambda: self.app.push(self._report()),
        }

    @property
    def match(self) -> Match:
        return self.screening.match

    @property
    def titles(self) -> Sequence[str]:
        return side_titles(self.match.battle.scenario.field, self.match.seats, self.match.session)

    @property
    def _caption(self) -> str:
        return thinking_text(self.screening) or self.screening.caption

    @property
    def busy(self) -> bool:
        return super().busy or self.screening.animator.running or self.changing

    @property
    def changing(self) -> bool:
        if self.presentation:
            return self.presentation.changing
        return super().busy or self._redraw_key != self._drawn

    @property
    def _redraw_key(self) -> object:
        """The redraw key: all that can change on an idle screen without input."""
        animator, camera = self.screening.animator, self.screening.camera
        return animator, animator.position, self._caption, self.reasons, camera.centre, camera.size

    @property
    def reasons(self) -> Mapping[int, str]:
        """A bot's reasons tell what it knows, so under a side's fog only that side's are given."""
        if not self.explaining:
            return {}
        view, reasons = self.screening.view, self.match.reasons.at(self.screening.animator.position)
        return {id: why for id, why in reasons.items() if id in view.units and view.side in (None, view.units[id].side)}

    def buttons(self) -> tuple[list[ToolbarButton], list[ToolbarButton]]:
        return self.play_buttons(), [
            ToolbarButton("why", tr("Why"), tr("Show why the bot gave each unit its order."), self.explaining),
            ToolbarButton(
                "take-over", tr("Take over"), tr("Play one of the sides yourself."), enabled=not self.match.over
            ),
            ToolbarButton("panels", tr("Present"), tr("Fill the screen with the board, and add commentary.")),
            ToolbarButton("skip", tr("Skip"), tr("Go on to the next demo, or to the report if this is the last.")),
        ]

    def act(self, action: str) -> bool:
        return not (self.presentation and action not in _PRESENTATION_ACTIONS) and super().act(action)

    def handle(self, event: Event) -> None:
        if not self.presentation:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        if not self.presentation:
            super().draw(canvas)
            return
        others = [
            ToolbarButton("panels", tr("Panels"), tr("Show the squads, the log, the fog and all the controls.")),
            ToolbarButton("skip", tr("Skip"), tr("Go on to the next demo, or to the report if this is the last.")),
        ]
        self.presentation.draw(canvas, [self.play_buttons()[0], *others], self.actions)

    def draw_extras(self, canvas: Canvas, area: Rect) -> None:
        self._drawn = self._redraw_key
        if self._caption:
            draw_caption(canvas, area, self._caption)

    def update(self, seconds: float) -> None:
        presenter = self.presentation.presenter if self.presentation else None
        fed = not presenter.starved if presenter else self.screening.animator.busy
        self._starved = 0 if fed else self._starved + seconds
        self.screening.thinking_seconds = think_time(self.app.spare, self._starved)
        if self.presentation:
            self.presentation.update(seconds)
        else:
            super().update(seconds)
        for notice in self.match.notices[self._notices_told :]:
            self.app.toast(notice)
        self._notices_told = len(self.match.notices)
        if presenter.finished if presenter else self.screening.since_end > _END_LINGERS:
            self._next_demo()

    def close(self) -> None:
        if not self._taken_over:
            self.match.close()

    def _present(self) -> PresentationScreen:
        return PresentationScreen(self, Presenter.of_match(self.screening))

    def _toggle_panels(self) -> None:
        self.selected = None
        # Commentary tells what the fog hides, and a fresh animator has forgotten the presenter's hold on it.
        self.screening.set_viewpoint(None)
        self.screening.animator.following = self.presentation is not None
        self.screening.skip_cues()
        self.presentation = None if self.presentation else self._present()

    def _next_turn(self) -> None:
        if not (self.presentation and self.presentation.presenter.skip_cards()):
            self.screening.skip_turn()

    def _toggle_explaining(self) -> None:
        self.explaining ^= True

    def _offer_sides(self) -> None:
        if not self.match.over:
            self.ask_side(tr("Take over a side"), tr("You give its orders from its next prompt on."), self._take_over)

    def _take_over(self, side: int) -> None:
        self.match.take_over(side)
        self.match.watched[side] = self.screening.animator.position
        self._taken_over = True
        self.app.play(self.match)

    def _report(self) -> ReportScene:
        return ReportScene(self.app, self.match.record())

    def _next_demo(self) -> None:
        following = next(self._matches, None)
        if following is None:
            self.app.replace(self._report())
            return
        old, counted = self.screening.animator, self.screening.view.outcome and self.tally.count(self.match)
        self.tally.begin(following)
        self.match.close()
        empty_caches()
        self.show(LiveViewer(following, self.app.spare))
        self.screening.animator.speed, self.screening.animator.following = old.speed, old.following
        self._notices_told = 0
        self.presentation = self._present() if self.presentation else None
        if counted:
            coming = tr("Next: {title}", title=tr(following.title or following.battle.scenario.field.title))
            self.app.push(StandingsScene(self.app, self.tally.rows, self.tally.battles, None, coming))
