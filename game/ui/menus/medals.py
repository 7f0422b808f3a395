"""Medals: their names and emblems, and the announcement of new ones."""

import pygame
from pygame import Rect

from game.content.errors import ContentError
from game.content.schema.scenario import Scenario
from game.language import mark, term, tr
from game.match.service_record import (
    LEAST_BOT,
    MapRecord,
    Medal,
    add_to_service_record,
    load_service_record,
    medals_on,
    swift_turns,
)
from game.records import Record
from game.ui import theme
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import Canvas

MEDAL_TITLES: dict[Medal, str] = {
    "victory": mark("Victory"),
    "unbroken": mark("Unbroken"),
    "thorough": mark("Thorough"),
    "swift": mark("Swift"),
}
_RIBBONS: dict[Medal, theme.Colour] = {
    "victory": theme.BAD,
    "unbroken": theme.GOOD,
    "thorough": theme.ACCENT,
    "swift": theme.ACCENT,
}


class MedalCase:
    """The service record as the menus read it. One that cannot be read is empty, and has a `fault`."""

    def __init__(self) -> None:
        self._maps: dict[str, MapRecord] = {}
        self.fault = ""
        try:
            self._maps = load_service_record()
        except ContentError as error:
            self.fault = str(error)

    def entry(self, scenario: Scenario) -> MapRecord | None:
        return self._maps.get(scenario.field.name)

    def summary(self, scenario: Scenario) -> tuple[str, str]:
        """The count of medals and a tooltip; both empty for a map that has not been won."""
        if (entry := self.entry(scenario)) is None:
            return "", ""
        medals = medals_on(scenario)
        left = [medal_text(medal, scenario) for medal in medals if medal not in entry.medals]
        tip = [
            tr("Best bot beaten: {bot}.", bot=term(entry.bot)),
            *(tr("Medal left: {task}", task=words) for words in left),
        ]
        return f"{len(medals) - len(left)}/{len(medals)}", "\n".join(tip)


def medal_text(medal: Medal, scenario: Scenario) -> str:
    return {
        "victory": tr("Win against {bot} bots or better.", bot=term(LEAST_BOT)),
        "unbroken": tr("Win with none of your units down."),
        "thorough": tr("Win with every optional goal met."),
        "swift": tr("Win by turn {turn}.", turn=swift_turns(scenario)),
    }[medal]


def draw_medal(canvas: Canvas, rect: Rect, medal: Medal, won: bool) -> None:
    size = rect.height * 3 // 5
    ribbon = [
        (rect.centerx + x * size, rect.top + y * size) for x, y in ((-0.45, 0), (0.45, 0), (0.15, 0.8), (-0.15, 0.8))
    ]
    pygame.draw.polygon(canvas.surface, _RIBBONS[medal] if won else theme.LINE, list(map(canvas.pixel, ribbon)))
    disc = Rect(0, 0, size, size).move_to(midbottom=rect.midbottom)
    canvas.box(disc, theme.GOLD if won else theme.PANEL, None if won else theme.FAINT, size)
    if won:
        canvas.box(disc.inflate(-size // 3, -size // 3), None, theme.mix(theme.GOLD, theme.INK, 0.4), size)


def award_medals(app: SceneManager, record: Record) -> None:
    """Enters a finished battle in the service record, and tells the player what is new."""
    if record.scenario == app.tried:
        return
    try:
        change = add_to_service_record(record, app.library)
    except OSError as error:
        app.toast(tr("The service record cannot be saved: {cause}.", cause=error.strerror), bad=True)
        return
    if change:
        before, after = change
        news = [] if before and before.bot == after.bot else [tr("{bot} beaten", bot=term(after.bot))]
        news += [
            tr("the {medal} medal", medal=tr(MEDAL_TITLES[medal]))
            for medal in after.medals
            if not before or medal not in before.medals
        ]
        app.toast(tr("Service record: {news}.", news=", ".join(news)))
