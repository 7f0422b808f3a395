"""One screen of the game. The window shows the top one of a stack."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Event

from game.ui.keymap import EVERYWHERE
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Controls

if TYPE_CHECKING:
    from game.match import Match
    from game.model.orders import Order
    from game.ui.app import App


class Scene:
    keys: tuple[str, ...] = ()
    """The groups in `assets/ui/keys` whose actions come to `act`."""
    overlay = False
    """Drawn over a dimmed still of the nearest full scene below."""
    navigable = True
    """Tab and the arrows move between its controls, unless `act` has taken them."""
    explained_first = ""
    """The control within which the keys begin their round of the tooltips."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls()

    @property
    def kept(self) -> "Match | None":
        """The match to save each turn, when the scene closes, and after a crash."""
        return None

    @property
    def orders(self) -> "Sequence[Order]":
        """Those given in that match and not yet committed. They are saved beside it."""
        return ()

    @property
    def unsaved(self) -> str:
        """What quitting now would lose, as a sentence; empty if nothing."""
        return ""

    @property
    def busy(self) -> bool:
        """Whether it needs another frame without input. While no scene does, the window sleeps."""
        return False

    @property
    def changing(self) -> bool:
        """Whether that frame must be drawn. It need not be while a bot thinks behind a still picture."""
        return self.busy

    def act(self, action: str) -> bool:
        """Does what a key asks for. False passes the key on."""
        return False

    def handle(self, event: Event) -> None:
        """Gets all mouse motion and releases, and other input that no control took. Positions are real pixels."""

    def back(self) -> None:
        """Escape was pressed."""
        self.app.pop()

    def update(self, seconds: float) -> None:
        """Lets time pass."""

    def draw(self, canvas: Canvas) -> None:
        """Draws all of the scene. The controls drawn are those that take input until the next frame."""
        raise NotImplementedError

    def resume(self) -> None:
        """The scene above it has closed."""

    def close(self) -> None:
        """It has left the stack for good."""

    def key_label(self, action: str) -> str:
        """The key that an action has now, for hints."""
        return self.app.keymap.label((*self.keys, EVERYWHERE), action)

    def held(self, action: str) -> bool:
        return any(action in self.app.keymap.actions(self.keys, chord) for chord in self.app.held.values())
