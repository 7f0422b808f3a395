"""The list of squads, the game's and the player's own, from which the builder is opened."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.content.library import stock_catalogue
from game.content.schema.catalogue import Catalogue, Squad
from game.content.squads import saved_squad
from game.language import mark, proper, tr, trn
from game.ui import theme
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.squads.squad_builder import SquadBuilderScene
from game.ui.menus.squads.squad_draft import SquadDraft
from game.ui.menus.thumbnails import draw_trooper, draw_vehicle
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_top
from game.ui.widgets.lists import ListItem, draw_row, list_box, scroll_view


def item_list_text(names: Sequence[str], catalogue: Catalogue) -> str:
    counts = Counter(tr(catalogue.title(name)) for name in names)
    return ", ".join(f"{title} ×{count}" if count > 1 else title for title, count in counts.items())


def squad_row(squad: Squad, catalogue: Catalogue) -> ListItem:
    sizes = [trn("{count} unit", "{count} units", len(squad.units))]
    sizes += [trn("{count} vehicle", "{count} vehicles", len(squad.vehicles))] if squad.vehicles else []
    points = trn("{count} point", "{count} points", catalogue.squad_points(squad))
    return ListItem(proper(squad.title), ", ".join(sizes), points, tr(squad.description))


class SquadsScene(Page):
    title = mark("Squads")

    def __init__(self, app: SceneManager, chosen: str = "") -> None:
        super().__init__(app)
        self.controls.focus = "squads"
        self._choose(next((index for index, squad in enumerate(self.squads) if squad.name == chosen), 0))

    @property
    def squads(self) -> list[Squad]:
        return list(self.app.library.catalogue.squads.values())

    def commands(self) -> Sequence[PageButton]:
        new = PageButton(tr("New squad"), partial(self._build, None, False))
        copy = PageButton(tr("Copy"), partial(self._build, self.squads[self.chosen], False))
        if not self.file:
            return [new, copy._replace(label=tr("Copy and edit"), look="primary")]
        delete = PageButton(tr("Delete"), self._ask_to_delete, "danger")
        return [delete, new, copy, PageButton(tr("Edit"), self._open, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        catalogue, (left, right) = self.app.library.catalogue, columns(body, 1, 2.2)
        rows = [squad_row(squad, catalogue)._replace(tip="") for squad in self.squads]
        list_box(canvas, section(canvas, left), "squads", rows, self.chosen, self._choose, self._open)
        squad, room = self.squads[self.chosen], section(canvas, right)
        title = cut_top(room, 26, 4)
        canvas.text(proper(squad.title), title.topleft, HEADING, bold=True, width=room.width - 110)
        canvas.text(
            tr("Your own") if self.file else tr("Stock squad"), title.midright, 13, theme.MUTED, anchor="midright"
        )
        about = cut_top(room, min(64, canvas.height_of(tr(squad.description), room.width, 14)))
        canvas.paragraph(tr(squad.description), about, 14, theme.MUTED)
        heights = [54] * (len(squad.units) + len(squad.vehicles))
        for index, place in scroll_view(canvas, room, "roster", heights, about=squad.name):
            portrait = cut_left(place, 54, 10).inflate(-6, -6)
            if index < len(squad.units):
                unit = squad.units[index]
                draw_trooper(canvas, portrait, unit, catalogue)
                name, price = (
                    f"{proper(unit.name)}  ·  {tr(catalogue.title(unit.species))}",
                    catalogue.unit_points(unit),
                )
                draw_row(
                    canvas, place, ListItem(name, item_list_text(unit.gear, catalogue) or tr("Unarmed"), str(price))
                )
            else:
                vehicle = catalogue.vehicles[squad.vehicles[index - len(squad.units)]]
                draw_vehicle(canvas, portrait, vehicle)
                draw_row(canvas, place, ListItem(tr(vehicle.title), tr(vehicle.description), str(vehicle.points)))

    def _choose(self, index: int) -> None:
        self.chosen = min(index, len(self.squads) - 1)
        self.file = saved_squad(self.squads[self.chosen].name)

    def _open(self) -> None:
        self._build(self.squads[self.chosen], self.file is not None)

    def _build(self, squad: Squad | None, in_place: bool) -> None:
        self.app.push(SquadBuilderScene(self.app, SquadDraft(self.app.library.catalogue, squad, in_place), self._adopt))

    def _adopt(self, squad: Squad) -> None:
        self._set_squads({**self.app.library.catalogue.squads, squad.name: squad})
        self._choose(self.squads.index(squad))

    def _set_squads(self, squads: Mapping[str, Squad]) -> None:
        library = self.app.library
        self.app.library = replace(library, catalogue=library.catalogue.model_copy(update={"squads": squads}))

    def _ask_to_delete(self) -> None:
        words = tr(
            "“{name}” will be gone for good. Saved battles keep their own copy.", name=self.squads[self.chosen].title
        )
        self.app.confirm(tr("Delete the squad?"), words, tr("Delete"), self._delete, danger=True)

    def _delete(self) -> None:
        try:
            if self.file:
                self.file.unlink(missing_ok=True)
        except OSError as error:
            self.app.tell(tr("The squad was not deleted"), f"{self.file}: {error.strerror}.")
            return
        kept = {squad.name: squad for index, squad in enumerate(self.squads) if index != self.chosen}
        self._set_squads({**stock_catalogue().squads, **kept})
        self._choose(self.chosen)
