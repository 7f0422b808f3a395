"""The application: the main loop, input dispatch, and navigation between screens. It runs on one thread."""

import math
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.language import tr
from game.language.text import use_language
from game.ui import theme
from game.ui.dialog import Dialog, DialogButton
from game.ui.input.keymap import GLOBAL_KEYS, Keymap, chords_of, is_modifier
from game.ui.main_menu import MainMenu
from game.ui.saving.autosave import Autosaver
from game.ui.scene import SceneManager
from game.ui.system.collector import TurnCollector
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import CONFIRM_KEYS, Callback, Controls

if TYPE_CHECKING:
    from game.content.library import Library
    from game.match import Match
    from game.records import Record
    from game.ui.sound.soundtrack import Soundtrack

_FRAME = 1 / 60
_MAX_FRAME = 0.1
_FRAME_BUDGET = 0.0065
"""Seconds of a frame for drawing and thinking together. The last slice of thinking runs over."""
_MAX_SPARE = 0.004
"""The most for bots even on an idle screen, since the frame in which a bot decides has to be drawn as well."""
_SILENT_START = 0.3
_DOUBLE_CLICK = 0.4
_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_UNREPEATED = (*CONFIRM_KEYS, pygame.K_ESCAPE)
_TIP_STEPS = {"next-tip": 1, "previous-tip": -1}


class App(SceneManager):
    """Screens other than the main menu are imported when first opened, so that the window appears sooner."""

    def __init__(self, library: "Library") -> None:
        """Raises NoDisplay."""
        super().__init__(library)
        self.keeper = Autosaver(self)
        self._collector = TurnCollector()
        self._last_click = (-_DOUBLE_CLICK, "")
        self._pointing = False
        """The pointer has moved in this scene, so hovering may open a tooltip."""
        self._key_spent = False
        """The key that is down has done something, so its letter must not also land in a field that it opened."""
        self._unshown = False
        self._dropped: list[Path] = []
        """Files dropped on the window. Each waits until the question about the last is answered."""
        self._field: tuple[Controls, str] | None = None
        """The text field that the system's text input is on for."""
        self._background: tuple[object, Surface] | None = None

    def home(self) -> None:
        self.switch(MainMenu(self))
        self.locks.close()
        self.reload_files()
        scene, self.return_to, self.tried = self.return_to, None, None
        if scene:
            self.push(scene)

    def play(self, match: "Match") -> None:
        from game.ui.play import BattleScene
        from game.ui.tutorial.offer import offer_lesson
        from game.ui.tutorial.scripted import ScriptedBattleScene

        def begin() -> None:
            self.switch((ScriptedBattleScene if match.director else BattleScene)(self, match))

        if not offer_lesson(self, match, begin):
            begin()

    def watch(self, matches: "Iterator[Match]", panels: bool = False) -> None:
        from game.ui.spectator.demo import DemoScene

        self.push(DemoScene(self, matches, presenting=not panels))

    def replay(self, record: "Record", file: Path | None = None, position: int | None = None) -> None:
        from game.ui.spectator.replay_access import open_replay

        open_replay(self, record, file, position)

    def highlights(self, record: "Record") -> None:
        from game.ui.spectator.highlights import HighlightsScene

        self.push(HighlightsScene(self, record))

    def tell(self, title: str, words: str) -> None:
        self.push(Dialog(self, title, words, [DialogButton(tr("Close"), look="primary")]))

    def confirm(self, title: str, words: str, yes: str, then: Callback, danger: bool = False) -> None:
        cancel = DialogButton(tr("Cancel"), look="primary" if danger else "plain")
        answers = [cancel, DialogButton(yes, then, "danger" if danger else "primary")]
        self.push(Dialog(self, title, words, answers))

    def before_leaving(self, leave: Callback) -> None:
        self.keeper.before_leaving(leave)

    def run(self) -> None:
        """Plays until the player quits."""
        last = time.perf_counter()
        while self.running:
            now = time.perf_counter()
            lively = self.step(min(now - last, _MAX_FRAME)) or self.scene.busy
            self.update_soundtrack(min(now - last, _MAX_FRAME))
            last = now
            # SDL's own wait for an event wakes a thousand times a second on some systems.
            time.sleep(max(0, _FRAME - (time.perf_counter() - now)) if lively else 1.5 * _FRAME)

    def update_soundtrack(self, seconds: float) -> None:
        """It waits for the first frames, so that opening the sound device does not delay them."""
        if self.clock > _SILENT_START and self.scenes:
            view = next((view for scene in reversed(self.scenes) if (view := scene.heard)), None)
            self.soundtrack.update(seconds, view, self.settings, self.visible)

    @cached_property
    def soundtrack(self) -> "Soundtrack":
        from game.ui.sound.soundtrack import Soundtrack

        return Soundtrack()

    def step(self, seconds: float = _FRAME) -> bool:
        """Takes the waiting input, lets time pass, and draws if anything may have changed. True if it drew."""
        self.clock += seconds
        for event in pygame.event.get():
            self._dispatch(event)
        if self._dropped and not isinstance(self.scene, Dialog):
            from game.ui.drops import open_dropped

            open_dropped(self, self._dropped.pop(0))
        self._stale |= self.scene.changing
        self.keeper.update()
        self._collector.update(self.scene.heard)
        self.scene.update(seconds)
        controls = self.scene.controls
        pointed = controls.drawn.get(controls.hover) if self._pointing else None
        dwelt = controls.focused if controls.by_keyboard else pointed
        asked = controls.drawn.get(controls.explained)
        self._stale |= self.notices.update(seconds, None if controls.pressed else asked or dwelt, asked is not None)
        began = time.perf_counter()
        if self._stale or self.scene.changing:
            self.draw()
        self.spare = max(0, min(_MAX_SPARE, _FRAME_BUDGET - (time.perf_counter() - began)))
        shown, self._unshown = self._unshown, False
        if shown:
            self.window.flip()
        return shown

    def draw(self) -> None:
        scene, self._stale, self._unshown = self.scene, False, True
        canvas = self._paint(len(self.scenes) - 1)
        self._stale |= scene.controls.finish(self.pointer)
        self._update_text_input(scene.controls)
        with theme.collect_text():  # Notices lie over other text on purpose.
            self.notices.draw(canvas)

    def _update_text_input(self, controls: Controls) -> None:
        """Outside a field it is off, or an input method would swallow the shortcuts."""
        caret = controls.focused.caret if controls.focused else None
        field = (controls, controls.focus) if caret else None
        if caret:
            pygame.key.set_text_input_rect(Rect([round(side / self.density) for side in caret]))
        if field == self._field:
            return
        if self._field:
            pygame.key.stop_text_input()
            self._field[0].composition, self._stale = "", True
        if field:
            pygame.key.start_text_input()
        self._field = field

    def close(self) -> None:
        while self.scenes:
            self._close_top()
        self.locks.close()
        self.window.destroy()
        use_language(self.outer_language)

    def _close_top(self) -> None:
        self.keeper.release(self.scene)
        if self.scene.kept or self.scene.heard:
            self._collector.release()
        super()._close_top()

    def _changed_scene(self) -> None:
        self._stale, self._background, self._pointing = True, None, False
        self._last_click = (-_DOUBLE_CLICK, "")

    def _paint(self, depth: int) -> Canvas:
        scene, surface = self.scenes[depth], self.surface
        look = depth, surface.size, self.scale
        grounds = [below for below in range(depth) if not self.scenes[below].overlay]
        if not (scene.overlay and grounds):
            surface.fill(theme.BACKDROP)
        elif self._background and self._background[0] == look:
            surface.blit(self._background[1])
        else:
            with theme.collect_text():
                self._paint(grounds[-1])
            surface.fill((90, 90, 100), special_flags=pygame.BLEND_RGB_MULT)
            self._background = look, surface.copy()
        scene.controls.begin()
        canvas = Canvas(surface, self.scale, scene.controls)
        scene.draw(canvas)
        return canvas

    def _dispatch(self, event: Event) -> None:
        if event.type in (*_BUTTONS, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING):
            self.last_input = self.clock
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                self.notices.dismiss_soon()
            # Input is meant for what the input before it has brought on screen.
            if self._stale:
                self.draw()
        self._stale = True
        match event.type:
            case pygame.DROPFILE:
                self._dropped.append(Path(event.file))
            case pygame.QUIT if self.running:
                self.quit()
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._mouse(self._in_pixels(event), self.scene.controls)
            case _ if not self._other_input(event, self.scene.controls):
                self.scene.handle(event)

    def _other_input(self, event: Event, controls: Controls) -> bool:
        match event.type:
            case pygame.MOUSEWHEEL:
                return controls.wheel(self.pointer, event.y)
            case pygame.TEXTINPUT if (field := controls.focused) and field.takes_text and field.typed:
                controls.composition = ""
                return self._key_spent or field.typed(event)
            case pygame.TEXTEDITING if self._field:
                controls.composition = event.text
            case pygame.KEYMAPCHANGED:
                self.keymap = Keymap(self.settings.keys)  # Cached panels draw their key labels again.
            case pygame.KEYUP:
                self._key_spent = False
                self.held.pop(event.key, None)
            case pygame.WINDOWFOCUSGAINED if len(self.scenes) == 1:
                # Deeper screens hold names from the catalogue that they were opened with.
                self.reload_files()
            case pygame.WINDOWFOCUSLOST:
                self.held.clear()
                controls.composition = ""
                self.last_input = -math.inf
            case pygame.WINDOWLEAVE:
                self.pointer = None
            case pygame.WINDOWMINIMIZED | pygame.WINDOWRESTORED | pygame.WINDOWMAXIMIZED:
                self.visible = event.type != pygame.WINDOWMINIMIZED
        return False

    def _in_pixels(self, event: Event) -> Event:
        density = self.density
        places = {name: event.dict[name] for name in ("pos", "rel") if name in event.dict}
        scaled = {name: (round(x * density), round(y * density)) for name, (x, y) in places.items()}
        return Event(event.type, event.dict | scaled)

    def _mouse(self, event: Event, controls: Controls) -> None:
        self.pointer, self.last_input = event.pos, self.clock
        if event.dict.get("rel") != (0, 0):
            controls.explained = ""
        if event.type == pygame.MOUSEMOTION:
            self._pointing = True
            controls.by_keyboard &= event.rel == (0, 0)
            controls.mouse_moved(event.pos)
        elif event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            return
        elif event.type == pygame.MOUSEBUTTONDOWN:
            if controls.mouse_down(event.pos, event.button):
                return
        elif event.button == pygame.BUTTON_LEFT:
            (when, what), self._last_click = self._last_click, (self.clock, controls.pressed)
            if controls.mouse_up(event.pos, what == controls.pressed and self.clock - when < _DOUBLE_CLICK):
                return
        self.scene.handle(event)

    def _key_down(self, event: Event) -> None:
        scene = self.scene
        if scene.controls.composition:  # Enter, Escape and the arrows are the input method's.
            return
        chord = self.keymap.resolve((*scene.keys, GLOBAL_KEYS), chords_of(event))
        repeated, self.held[event.key] = event.key in self.held, chord
        field = scene.controls.focused
        self._key_spent = not (field and field.takes_text and field.typed and field.typed(event))
        if not self._key_spent:
            return
        # A key that is held a moment too long must not also answer the next screen.
        own = self.keymap.actions(scene.keys, chord)
        if repeated and (event.key in _UNREPEATED or any(action in scene.unrepeated for action in own)):
            return
        if self._dismisses_tip(event.key, chord):
            return
        if any(scene.act(action) for action in own):
            return
        if actions := self.keymap.actions([GLOBAL_KEYS], chord):
            if not repeated and not scene.act(actions[0]):
                self._act(actions[0])
        elif event.key == pygame.K_ESCAPE:
            scene.back()
        elif not (scene.navigable and scene.controls.navigate(event)):
            scene.handle(event)

    def _dismisses_tip(self, key: int, chord: str) -> bool:
        """Any other key puts away a tooltip that was asked for. True for Escape, which then does no more."""
        controls = self.scene.controls
        if is_modifier(key) or _TIP_STEPS.keys() & self.keymap.actions([GLOBAL_KEYS], chord):
            return False
        shown, controls.explained = controls.explained in controls.drawn, ""
        return shown and key == pygame.K_ESCAPE

    def _act(self, action: str) -> None:
        if action in _TIP_STEPS:
            self.scene.controls.cycle_tooltip(_TIP_STEPS[action], self.scene.explained_first)
        elif action == "full-screen":
            self.change_settings(full_screen=not self.settings.full_screen)
        else:
            from game.ui.menus.help.reference import ReferenceScene

            self.push(ReferenceScene(self))
