"""The options screen. Each change is applied and saved at once."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Event, Rect

from game.content.io.paths import data_folder
from game.content.translations.catalogues import catalogues_by_language
from game.language import mark, tr, worded
from game.language.formats import language_title
from game.ui import sound, theme
from game.ui.dialog import dialog_frame
from game.ui.input.keymap import GLOBAL_KEYS, chord_label, chord_of, chords_of, is_modifier, key_groups
from game.ui.menus.page import Page, PageButton, section
from game.ui.scene import Scene, SceneManager
from game.ui.system.settings import Settings
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import Control
from game.ui.widgets.forms import choice, labelled, slider, toggle
from game.ui.widgets.layout import columns, cut_bottom, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view

_SCALES = {percent: f"{percent}%" for percent in (75, 90, 100, 110, 125, 150, 175, 200)}
_SPEEDS = {0.5: mark("Slow"), 1.0: mark("Normal"), 1.5: mark("Brisk"), 2.0: mark("Fast"), 4.0: mark("Very fast")}
_TABS = {"general": mark("General"), "sound": mark("Sound"), "board": mark("Board")}
_MENU_KEYS = ("return", "space", "tab", "shift", "up", "down", "left", "right")
_VOLUMES = {
    "volume": (mark("Volume"), mark("Of all sound. The three below are shares of it.")),
    "effects_volume": (mark("Effects"), mark("Shots, blasts, steps and clicks.")),
    "music_volume": (mark("Music"), mark("Calm before contact, and tense after.")),
    "ambience_volume": (mark("Ambience"), mark("Wind, birds, crickets and engines.")),
}
_BOARD_SWITCHES = {
    "tabletop_detail": (
        mark("Tabletop detail"),
        mark("Previews show columns, colours and every modifier in the rulebook's terms."),
    ),
    "unit_names": (mark("Names"), mark("Write each unit's name beside its figure.")),
    "order_icons": (mark("Order icons"), mark("Mark each figure with the order that you know it to have.")),
    "unit_lines": (mark("Units speak"), mark("Brief lines at telling moments.")),
}
_SWITCHES = {
    "full_screen": (mark("Full screen"), mark("Fill the screen, at its own resolution.")),
    "reduced_motion": (
        mark("Reduced motion"),
        mark("No shaking, flashing or gliding camera; still figures, weather and main menu."),
    ),
    "menu_demo": (mark("Demo behind the menu"), mark("Bots fight behind the main menu. They rest when you do.")),
    "recap": (
        mark("Recap after a turn"),
        mark("Before your orders, sum up who was hurt and which orders did not happen."),
    ),
    "show_dice": (
        mark("Dice in the log"),
        mark("Show each roll under its line. Otherwise it is in the line's tooltip."),
    ),
}


class OptionsScene(Page):
    title = mark("Options")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.group = next(iter(key_groups()))
        self.tab = "general"
        self._languages = {name: language_title(name) for name in catalogues_by_language(app.library.translations)}
        self.controls.focus = "volume"

    def commands(self) -> Sequence[PageButton]:
        words = tr("Every option and key goes back to how it was at first.")
        return [
            PageButton(
                tr("Reset all"),
                lambda: self.app.confirm(tr("Reset all options?"), words, tr("Reset"), self._reset, True),
            )
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        left, right = columns(body, 1, 1)
        room = section(canvas, left)
        for tab, place in zip(_TABS, columns(cut_top(room, 32, 8), 1, 1, 1, gap=6), strict=True):
            canvas.button(place, tr(_TABS[tab]), partial(setattr, self, "tab", tab), selected=tab == self.tab, size=14)
        {"general": self._draw_general, "sound": self._draw_sound, "board": self._draw_board}[self.tab](canvas, room)
        self._draw_keys(canvas, section(canvas, right, tr("Keys")))

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(**{name: value})

    def _draw_sound(self, canvas: Canvas, room: Rect) -> None:
        for name, (label, tip) in _VOLUMES.items():
            place, change = labelled(canvas, cut_top(room, 36, 6), tr(label), 0.42), partial(self._set_volume, name)
            slider(canvas, place, name, getattr(self.app.settings, name), range(0, 101, 5), change, tr(tip), "%")

    def _draw_board(self, canvas: Canvas, room: Rect) -> None:
        for name, (label, tip) in _BOARD_SWITCHES.items():
            place = labelled(canvas, cut_top(room, 36, 6), tr(label), 0.42)
            toggle(canvas, place, name, getattr(self.app.settings, name), self._setter(name), tr(tip))

    def _draw_general(self, canvas: Canvas, room: Rect) -> None:
        settings = self.app.settings

        def row(label: str, name: str) -> tuple[Canvas, Rect, str]:
            return canvas, labelled(canvas, cut_top(room, 32, 4), label, 0.42), name

        tip = tr("German and Russian are model-translated.")
        languages = {"": tr("As the system")} | self._languages
        chosen = settings.language if settings.language in languages else ""
        choice(*row(tr("Language"), "language"), languages, chosen, self._setter("language"), tip)
        slider(
            *row(tr("Volume"), "volume"),
            settings.volume,
            range(0, 101, 5),
            partial(self._set_volume, "volume"),
            unit="%",
        )
        tip = tr("The size of text and panels. It stops growing where the screens would no longer fit the window.")
        name = "interface_scale"
        choice(*row(tr("Interface scale"), name), _SCALES, settings.interface_scale, self._setter(name), tip)
        tip = tr("How quickly moves and shots are played out.")
        name = "animation_speed"
        choice(*row(tr("Animation speed"), name), worded(_SPEEDS), settings.animation_speed, self._setter(name), tip)
        for name, (label, tip) in _SWITCHES.items():
            toggle(*row(tr(label), name), getattr(settings, name), self._setter(name), tr(tip))
        place = cut_bottom(room, 62)
        canvas.caption(tr("Saves, squads, mods and options are in"), cut_top(place, 18, 4).topleft, place.width)
        text_view(canvas, place, "data folder", str(data_folder()), SMALL, theme.MUTED)

    def _draw_keys(self, canvas: Canvas, room: Rect) -> None:
        groups = {name: tr(group.title) for name, group in key_groups().items()}
        choice(canvas, cut_top(room, 36), "screen", groups, self.group, self._show_group)
        change, reset = columns(cut_bottom(room, 36), 1, 1)
        labels, actions = self.app.keymap.all_labels, key_groups()[self.group].actions
        rows = [ListItem(tr(actions[name].title), aside=labels(self.group, name) or tr("no key")) for name in actions]
        list_box(canvas, room, "keys", rows, self.chosen, self._choose, self._rebind)
        canvas.button(change, tr("Change key"), self._rebind)
        usual = (lambda: self.app.change_settings(keys={})) if self.app.settings.keys else None
        canvas.button(reset, tr("Usual keys"), usual, tip=tr("Puts back the usual keys on every screen."))

    def _set_volume(self, name: str, volume: int) -> None:
        if volume != getattr(self.app.settings, name):
            self.app.change_settings(**{name: volume})
            if name in ("volume", "effects_volume"):
                sound.play("sample", self.app.settings.effects_level)

    def _show_group(self, group: str) -> None:
        self.group, self.chosen = group, 0

    def _rebind(self) -> None:
        self.app.push(RebindScene(self.app, self.group, list(key_groups()[self.group].actions)[self.chosen]))

    def _reset(self) -> None:
        self.app.change_settings(
            **Settings().model_dump(exclude={"language", "window", "players", "lessons", "offered"})
        )


class RebindScene(Scene):
    """Binds the next key. Ctrl, Alt or Shift counts by itself only when it is let go with no other key."""

    overlay = True

    def __init__(self, app: SceneManager, group: str, action: str) -> None:
        super().__init__(app)
        self.group, self.action = group, action
        self.modifier: int | None = None
        self.controls.focus = "key"

    def draw(self, canvas: Canvas) -> None:
        room = dialog_frame(canvas, tr(key_groups()[self.group].actions[self.action].title), 460, 80)
        self.controls.add(Control("key", canvas.pixels(room), typed=self._catch, takes_text=True))
        canvas.text(
            tr("Press the new key, or Esc to keep the old one."), room.topleft, colour=theme.GOLD, width=room.width
        )
        cancel = canvas.button(columns(cut_bottom(room, 40), 1, 1)[1], tr("Cancel"), self.back)
        cancel.focusable = False

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYUP and event.key == self.modifier:
            self._bind(chord_of(event.key, 0))

    def _catch(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key == pygame.K_ESCAPE:
            return False
        if is_modifier(event.key):
            self.modifier = event.key
        else:
            # A key that is bound under another of its names keeps that one, so that the conflict is seen.
            chords, own = chords_of(event), self.app.keymap.own.values()
            self._bind(next((chord for chord in chords if chord in own), chords[0]))
        return True

    def _bind(self, chord: str) -> None:
        app = self.app
        if self.group == GLOBAL_KEYS and (chord.removeprefix("shift+") in _MENU_KEYS):
            app.toast(tr("The menus need {key}. Choose another key.", key=chord_label(chord)), bad=True)
            return
        rivals = app.keymap.conflicts(self.group, self.action, chord)
        app.pop()
        app.change_settings(keys=app.keymap.rebound(self.group, self.action, chord))
        for group, action in rivals:
            title, key = key_groups()[group].actions[action].title, app.keymap.label([group], action)
            told = (
                mark("“{action}” had that key, and now has {key}.")
                if key
                else mark("“{action}” had that key, and now has none.")
            )
            app.toast(tr(told, action=tr(title), key=key), bad=not key)
