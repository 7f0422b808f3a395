"""The gear picker: gear sorted into kinds, and the chosen item's figures beside those of one that is carried."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from game.content.reference import Stat, listings
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue
from game.content.schema.gear import Armour, CatalogueEntry, Weapon
from game.language import mark, tr
from game.ui import theme
from game.ui.dialog import dialog_frame
from game.ui.menus.picker import Picker
from game.ui.menus.squads.gear_stats import range_text
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.controls import OnChange
from game.ui.widgets.layout import columns, cut_bottom, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, ListItem, scroll_view

_ALL = ""
_SHARES = 3, 5, 5


class GearPicker(Picker):
    def __init__(
        self,
        app: SceneManager,
        title: str,
        rows: Mapping[str, ListItem],
        pick: OnChange[str],
        catalogue: Catalogue,
        rules: RulebookName,
        carried: Sequence[str],
        now: str = "",
    ) -> None:
        self.kinds: dict[str, str] = {}
        self.figures: dict[str, dict[str, str]] = {}
        for listing in listings(catalogue, rules):
            for entry in listing.entries:
                if entry.name in rows and catalogue.gear[entry.name] is entry:
                    self.kinds[entry.name] = listing.title
                    self.figures[entry.name] = _figures(catalogue, entry, listing.stats(entry))
        super().__init__(app, title, {name: rows[name] for name in (*self.kinds, *rows)}, pick, now)
        self.kind, self._carried, self._pinned = _ALL, carried, ""

    @property
    def found(self) -> list[str]:
        return [name for name in super().found if self.kind in (_ALL, self.kinds.get(name))]

    def rival_of(self, name: str) -> str:
        """What an item is compared with: the pinned one, or else the first of its kind that the unit carries."""
        alike = (other for other in (self._pinned, *self._carried) if self.kinds.get(other) == self.kinds.get(name))
        return next((other for other in alike if other and other != name), "")

    def frame(self, canvas: Canvas) -> Rect:
        room = dialog_frame(canvas, self.title, 940, 600)
        kinds = [_ALL, *dict.fromkeys(self.kinds.values())]
        labels = {kind: kind or tr("All") for kind in kinds}
        widths = {kind: canvas.width_of(label, SMALL, True) + 24 for kind, label in labels.items()}
        half = len(kinds) // 2
        for row in [kinds] if sum(widths.values()) <= room.width else [kinds[:half], kinds[half:]]:
            places = columns(cut_top(room, 32, 4), *(widths[kind] for kind in row), gap=4)
            for kind, place in zip(row, places, strict=True):
                show = partial(self._show_kind, kind)
                canvas.button(place, labels[kind], show, selected=kind == self.kind, size=SMALL)
        panel = cut_right(room, room.width * 45 // 100, 12)
        canvas.box(panel, theme.BACKDROP)
        if found := self.found:
            self._draw_comparison(canvas, panel.inflate(-20, -20), found[self.chosen])
        return room

    def _show_kind(self, kind: str) -> None:
        self.kind, self.chosen = kind, 0

    def _draw_comparison(self, canvas: Canvas, room: Rect, name: str) -> None:
        pinned, tip = (
            name == self._pinned,
            tr("Keep this item in the second column while you look at others of its kind."),
        )
        pin = partial(setattr, self, "_pinned", "" if pinned else name)
        canvas.button(cut_bottom(room, 32), tr("Unpin") if pinned else tr("Pin to compare"), pin, tip=tip, size=14)
        rival = self.rival_of(name)
        own, other = self.figures.get(name, {}), self.figures.get(rival, {})
        heading = mark("{item} (pinned)") if rival == self._pinned else mark("{item} (carried)")
        heading = tr(heading, item=self.rows[rival].title) if rival else ""
        lines = [("", self.rows[name].title, heading), *((key, own[key], other.get(key, "")) for key in own)]
        lines = [line for line in lines if any(line[1:])]
        widths = [cell.width for cell in columns(Rect(0, 0, room.width - SCROLL_BAR, 1), *_SHARES)]
        heights = [8 + max(map(partial(canvas.height_of, size=SMALL, bold=True), line, widths)) for line in lines]
        for index, place in scroll_view(canvas, room, "comparison", heights):
            key, ours, theirs = lines[index]
            cells = columns(Rect(place.topleft, (room.width - SCROLL_BAR, place.height)), *_SHARES)
            differs = bool(rival) and ours != theirs
            canvas.paragraph(key, cells[0], SMALL, theme.MUTED)
            canvas.paragraph(ours, cells[1], SMALL, bold=differs or not index)
            canvas.paragraph(theirs, cells[2], SMALL, theme.MUTED, bold=not index)


def _figures(catalogue: Catalogue, entry: CatalogueEntry, stats: Sequence[Stat]) -> dict[str, str]:
    """A row of the reference tables, with metres for the range group and a plain word for the rulebook's column."""
    figures = {}
    for kind, heading, text in stats:
        if kind == "range_group" and isinstance(entry, Weapon):
            figures[tr("Ranges")] = range_text(catalogue, entry.group)
        elif kind == "rulebook":
            figures[tr("Protection") if isinstance(entry, Armour) else tr("Damage")] = text
        elif kind not in ("name", "description"):
            figures[heading] = text
    return figures
