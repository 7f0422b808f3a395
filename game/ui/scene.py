"""Scenes, and the scene manager that keeps them on a stack. The window shows the top one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Event, Surface
from pygame.system import get_pref_locales

from game.content.errors import Fault
from game.content.library import reload_library
from game.content.translations.catalogues import switch_language
from game.language import tr
from game.language.text import ENGLISH, language_in_use
from game.ui.input.keymap import GLOBAL_KEYS, Keymap
from game.ui.system.display import interface_scale, open_window
from game.ui.system.settings import Settings, load_settings, save_settings
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Callback, Controls, Pixel
from game.ui.widgets.notifications import Notifications

if TYPE_CHECKING:
    from game.content.library import Library
    from game.content.schema.scenario import Scenario
    from game.match import Match
    from game.model.orders import Order
    from game.model.view import View
    from game.records import Record


class Scene:
    keys: tuple[str, ...] = ()
    """The groups in `assets/ui/keys` whose actions come to `act`."""
    unrepeated: tuple[str, ...] = ()
    """The actions that holding a key does not repeat."""
    overlay = False
    """Drawn over a dimmed snapshot of the nearest full scene below."""
    navigable = True
    """Tab and the arrows move between its controls, unless `act` has taken them."""
    explained_first = ""
    """The control where stepping through tooltips from the keyboard begins."""

    def __init__(self, app: "SceneManager") -> None:
        self.app = app
        self.controls = Controls()

    @property
    def kept(self) -> "Match | None":
        """The match to save each turn, when the scene closes, and after a crash."""
        return None

    @property
    def viewing_side(self) -> int | None:
        """The side of that match whose player is at the screen, if that is known."""
        return None

    @property
    def orders(self) -> "Sequence[Order]":
        """The pending orders of that match: given, and not yet committed. They are saved beside it."""
        return ()

    @property
    def heard(self) -> "View | None":
        """The view whose music and ambience play, here and in the scenes above."""
        return None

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
        """Whether the next frame must be redrawn. It need not be while a bot thinks and nothing moves."""
        return self.busy

    def act(self, action: str) -> bool:
        """Handles a key action. False passes the key on."""
        return False

    def handle(self, event: Event) -> None:
        """Gets all mouse motion and releases, and other input that no control took. Positions are real pixels."""

    def back(self) -> None:
        """Called when Escape is pressed."""
        self.app.pop()

    def update(self, seconds: float) -> None:
        """Advances the scene by one frame."""

    def draw(self, canvas: Canvas) -> None:
        """Draws all of the scene. The controls drawn are those that take input until the next frame."""
        raise NotImplementedError

    def resume(self) -> None:
        """Called when the scene above it has closed."""

    def reword(self) -> None:
        """Called when the language has changed: a scene that keeps worded text drops it."""

    def retry_save(self) -> None:
        """Called before it is left: tries again a save that has failed."""

    def close(self) -> None:
        """Called when it leaves the stack."""

    def key_label(self, action: str) -> str:
        """The key that an action has now, for hints."""
        return self.app.keymap.label((*self.keys, GLOBAL_KEYS), action)

    def held(self, action: str) -> bool:
        return any(action in self.app.keymap.actions(self.keys, chord) for chord in self.app.held.values())


class SceneManager(ABC):
    """The scene stack and what all scenes share. `App` fills in the navigation, so no scene imports one above it."""

    def __init__(self, library: "Library") -> None:
        self.library = library
        self.settings, self._settings_warning = load_settings()
        self.outer_language = language_in_use()
        """If the command line chose one, it holds until Options chooses another."""
        self._asked_language = "" if self.outer_language is ENGLISH else self.outer_language.name
        self._language_faults = [] if self._asked_language else self._switch_language()
        self.keymap = Keymap(self.settings.keys)
        self.window = open_window(self.settings)
        self.scenes: list[Scene] = []
        self.notices = Notifications()
        self.running = True
        self.pointer: Pixel | None = None
        """In real pixels; None while it is outside the window."""
        self.held: dict[int, str] = {}
        self.clock = 0.0
        """Seconds since the window opened."""
        self.spare = 0.0
        """Seconds that this frame has for bots and rules, judging by what the last one took to draw."""
        self.last_input = 0.0
        self.visible = True
        self.return_to: Scene | None = None
        """Where `home` leads once, in place of the main menu: the editor, while its map is tried."""
        self.tried: Scenario | None = None
        """The map that the editor is trying. Its battles are not autosaved, and win no medals."""
        self.locks = ExitStack()
        """The files that this window keeps from others, until it is back at the main menu."""
        self._stale = True
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def warnings(self) -> list[str]:
        faults = *self.library.warnings, *self._language_faults[:1]
        return [*map(str, faults), *filter(None, [self._settings_warning])]

    def reload_files(self) -> None:
        """Picks up the maps, mods and squads that have changed on disk."""
        before, self.library = self.library, reload_library(self.library)
        for warning in self.library.warnings:
            if warning not in before.warnings:
                self.toast(str(warning), bad=True)
        if self.library is not before and (self.library.translations or before.translations):
            self._change_language()

    def _switch_language(self) -> list[Fault]:
        system = ["_".join(filter(None, (each["language"], each["country"]))) for each in get_pref_locales()]
        return switch_language([self._asked_language, self.settings.language, *system], self.library.translations)

    def _change_language(self) -> None:
        self._language_faults = self._switch_language()
        for fault in self._language_faults[:1]:
            self.toast(str(fault), bad=True)
        for scene in self.scenes:
            scene.reword()
        self._changed_scene()

    @property
    def home_label(self) -> str:
        return tr("Main menu") if self.return_to is None else tr("Back to the editor")

    @property
    def match(self) -> "Match | None":
        """The match being played, in the top scene or under it."""
        return next((match for scene in reversed(self.scenes) if (match := scene.kept)), None)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Real pixels to each of the window's points: 2 on a typical high-DPI screen."""
        return self.surface.width / self.window.size[0]

    @property
    def scale(self) -> float:
        return interface_scale(self.surface.size, self.density, self.settings.interface_scale)

    def push(self, scene: Scene) -> None:
        scene.controls.by_keyboard = bool(self.held)
        if self.scenes:
            self.scene.controls.pressed = ""
        self.scenes.append(scene)
        self._changed_scene()

    def pop(self) -> None:
        """Closes the top scene. Under the last one lies the main menu."""
        self._close_top()
        if self.scenes:
            self.scene.resume()
        else:
            self.home()

    def replace(self, scene: Scene) -> None:
        self._close_top()
        self.push(scene)

    def switch(self, scene: Scene) -> None:
        """Closes every scene, and opens this one."""
        while self.scenes:
            self._close_top()
        self.push(scene)

    def toast(self, words: str, bad: bool = False, lasting: bool = False) -> None:
        self.notices.add(words, bad, lasting)
        self._stale = True

    def quit(self) -> None:
        self.before_leaving(self._stop)

    def change_settings(self, **changes: object) -> None:
        before, self.settings = self.settings, Settings.model_validate({**self.settings.model_dump(), **changes})
        if self.settings.language != before.language or (self._asked_language and "language" in changes):
            self._asked_language = ""
            self._change_language()
        if self.settings == before:
            return
        self.keymap = Keymap(self.settings.keys)
        if self.settings.full_screen and not before.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif before.full_screen and not self.settings.full_screen:
            self.window.set_windowed()
        try:
            save_settings(self.settings, before)
        except OSError as error:
            self.toast(
                tr("The options cannot be saved, and will last until you quit: {cause}.", cause=error.strerror),
                bad=True,
            )

    @abstractmethod
    def home(self) -> None:
        """Closes every scene, and opens the main menu."""

    @abstractmethod
    def play(self, match: "Match") -> None:
        """Closes every scene, and opens the battle screen."""

    @abstractmethod
    def watch(self, matches: "Iterator[Match]", panels: bool = False) -> None:
        """Opens the demo screen, in presentation mode unless `panels`."""

    @abstractmethod
    def replay(self, record: "Record", file: Path | None = None, position: int | None = None) -> None:
        """Opens the replay screen: for an unfinished battle, through the viewer's fog. `file` holds the record."""

    def highlights(self, record: "Record") -> None:
        """Shows the highlights of a record."""
        self.replay(record)

    @abstractmethod
    def tell(self, title: str, words: str) -> None:
        """Opens a message box."""

    @abstractmethod
    def confirm(self, title: str, words: str, yes: str, then: Callback, danger: bool = False) -> None:
        """Opens a confirmation dialog. Enter agrees, unless there is `danger` of a loss."""

    @abstractmethod
    def before_leaving(self, leave: Callback) -> None:
        """Saves, and calls `leave`. If anything would be lost, it asks first."""

    def _stop(self) -> None:
        if not self.settings.full_screen:
            self.change_settings(window=self.window.size)
        self.running = False

    def _close_top(self) -> None:
        self.scenes.pop().close()
        self._changed_scene()

    def _changed_scene(self) -> None:
        self._stale = True
