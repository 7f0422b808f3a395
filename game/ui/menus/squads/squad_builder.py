"""The squad builder's screen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import get_args

from pygame import Rect

from game.content.checks.advice import load_grams, load_limit, unit_advice
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.content.schema.catalogue import Squad, Trooper
from game.content.schema.gear import CatalogueEntry
from game.content.squads import save_squad
from game.content.vocabulary import Skill
from game.language import mark, number, term_title, tr, trn
from game.ui import theme
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.config import MENU_CONFIG, rulebook_titles
from game.ui.menus.new_battle import show_errors
from game.ui.menus.page import Page, PageButton, draw_placeholder, section
from game.ui.menus.picker import Picker
from game.ui.menus.squads.gear_picker import GearPicker
from game.ui.menus.squads.gear_stats import stat_details, stat_summary
from game.ui.menus.squads.squad_draft import MAX_ITEMS, MAX_TROOPERS, MAX_VEHICLES, NAME_LIMIT, SquadDraft
from game.ui.menus.squads.talent_picker import TalentPicker
from game.ui.menus.thumbnails import draw_trooper, draw_vehicle
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, SMALL, Canvas
from game.ui.widgets.controls import OnChange
from game.ui.widgets.forms import choice, labelled, stepper
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.ui.widgets.text_input import text_field

_SCORES, _LEVELS, _LIMBS = range(5, 101, 5), range(9), range(2, 8)


class SquadBuilderScene(Page):
    title = mark("Squad builder")

    def __init__(self, app: SceneManager, draft: SquadDraft, saved: OnChange[Squad]) -> None:
        super().__init__(app)
        self.draft, self.catalogue, self._saved = draft, draft.catalogue, saved
        self._use_rules(DEFAULT_RULEBOOK)
        self.item = 0
        self.controls.focus = "roster"

    @property
    def unsaved(self) -> str:
        return tr("The changes to “{name}” are not saved.", name=self.draft.squad.title) if self.draft.changed else ""

    def hint(self) -> str:
        return tr("Tab and Up or Down move  ·  Left and Right change a figure  ·  Esc goes back")

    def commands(self) -> Sequence[PageButton]:
        if (over := self.draft.points - self.draft.budget) > 0:
            return [
                PageButton(
                    tr("Save squad"),
                    None,
                    "primary",
                    trn(
                        "{count} point too many: trim it, or raise the budget.",
                        "{count} points too many: trim it, or raise the budget.",
                        over,
                    ),
                )
            ]
        return [PageButton(tr("Save squad"), self._save, "primary")]

    def back(self) -> None:
        if not self.unsaved:
            self.app.pop()
            return
        answers = [DialogButton(tr("Keep editing")), DialogButton(tr("Discard"), self.app.pop, "danger")]
        if self.draft.points <= self.draft.budget:
            answers.append(DialogButton(tr("Save"), self._save, "primary"))
        self.app.push(Dialog(self.app, tr("Leave the builder?"), self.unsaved, answers))

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        self._draw_roster(canvas, section(canvas, cut_left(body, body.width // 4)))
        if unit := self.draft.unit:
            sheet, skills, gear = columns(body, 24, 21, 29)
            self._draw_sheet(canvas, section(canvas, sheet), unit)
            self._draw_skills(canvas, section(canvas, skills, tr("Skills")), unit)
            self._draw_gear(canvas, section(canvas, gear), unit)
        else:
            room = section(canvas, body)
            vehicle = self.catalogue.vehicles[self.draft.vehicles[self.draft.chosen - len(self.draft.units)]]
            draw_vehicle(canvas, cut_top(cut_left(room, 180, 20), 180), vehicle)
            canvas.text(tr(vehicle.title), cut_top(room, 28).topleft, HEADING, bold=True, width=room.width)
            words = self._about(vehicle) + "\n\n" + tr("It starts near the squad, with the best pilot at its controls.")
            text_view(canvas, room, "vehicle", words)

    def _draw_roster(self, canvas: Canvas, room: Rect) -> None:
        draft, catalogue = self.draft, self.catalogue
        rename, tip = partial(setattr, draft, "title"), tr("The squad's name.")
        text_field(canvas, cut_top(room, 34), "squad name", draft.title, rename, longest=NAME_LIMIT, tip=tip)
        self._draw_budget(canvas, cut_top(room, 42))
        (copy, remove), (recruit, vehicle) = (columns(cut_bottom(room, 32, 6), 1, 1, gap=6) for _ in range(2))
        rows = []
        for unit in draft.units:
            weapon = tr(catalogue.title(unit.gear[0])) if unit.gear else tr("Unarmed")
            rows.append(ListItem(unit.name, weapon, str(catalogue.unit_points(unit))))
        vehicles = [catalogue.vehicles[name] for name in draft.vehicles]
        rows += [ListItem(tr(vehicle.title), tr("Vehicle"), str(vehicle.points)) for vehicle in vehicles]
        list_box(canvas, room, "roster", rows, draft.chosen, self._choose, emblem=partial(self._emblem, canvas))
        space = len(draft.units) < MAX_TROOPERS
        canvas.button(recruit, tr("Add unit"), draft.recruit if space else None, size=14)
        buy = partial(self._pick, tr("Add a vehicle"), catalogue.vehicles, draft.add_vehicle)
        canvas.button(vehicle, tr("Add vehicle"), buy if len(draft.vehicles) < MAX_VEHICLES else None, size=14)
        canvas.button(
            copy, tr("Duplicate"), partial(draft.recruit, draft.unit) if space and draft.unit else None, size=14
        )
        last = draft.unit and len(draft.units) == 1
        tip = tr("A squad needs at least one unit.") if last else ""
        canvas.button(remove, tr("Dismiss"), None if last else draft.dismiss, look="danger", tip=tip, size=14)

    def _draw_budget(self, canvas: Canvas, room: Rect) -> None:
        draft = self.draft
        points, over = draft.points, draft.points > draft.budget
        colour = theme.BAD if over else theme.ACCENT
        theme.bar(canvas.surface, canvas.pixels(cut_bottom(room, 6, 6)), points / draft.budget, colour)
        budgets, change = {budget: str(budget) for budget in draft.budgets}, partial(setattr, draft, "budget")
        choice(canvas, cut_right(room, 104), "budget", budgets, draft.budget, change, tr("The most that it may cost."))
        words = tr("{points} is over", points=points) if over else trn("{count} point of", "{count} points of", points)
        canvas.text(words, room.midleft, 14, colour, bold=True, anchor="midleft", width=room.width + 4)

    def _emblem(self, canvas: Canvas, index: int, place: Rect) -> None:
        units = self.draft.units
        if index < len(units):
            draw_trooper(canvas, place, units[index], self.catalogue)
        else:
            draw_vehicle(canvas, place, self.catalogue.vehicles[self.draft.vehicles[index - len(units)]])

    def _draw_sheet(self, canvas: Canvas, room: Rect, unit: Trooper) -> None:
        draft, kinds = self.draft, self.catalogue.species
        species, height = kinds[unit.species], min(40, (room.height - 190) // 8)
        rename, tip = (lambda name: draft.change(name=name)), tr("The unit's name.")
        text_field(canvas, cut_top(room, 34), "unit name", unit.name, rename, longest=NAME_LIMIT, tip=tip)
        browse = partial(self._pick, tr("Species"), kinds, draft.set_species, unit.species)
        titles = {name: tr(kind.title) for name, kind in kinds.items()}
        choice(canvas, cut_top(room, 32), "species", titles, unit.species, draft.set_species, tr("Species"), browse)
        words = tr("Walks {walk} m, runs {run} m", walk=species.walk, run=species.run) + f". {tr(species.description)}"
        canvas.paragraph(words, cut_top(room, 78, 4), SMALL, theme.MUTED)
        canvas.caption(tr("Abilities"), cut_top(room, 18, 4).topleft)
        figures = [(str(name), getattr(unit, name), _SCORES, tr(tip)) for name, tip in MENU_CONFIG.abilities.items()]
        if species.shapes_limbs:
            figures.append(("limbs", unit.limbs or species.limbs, _LIMBS, tr("Each pair gives a bare-handed attack.")))
        for name, value, span, tip in figures:
            label, row = term_title(name), cut_top(room, height - 4, 4)
            canvas.tip(row, tip)
            change = partial(self._set_ability, name)
            stepper(canvas, labelled(canvas, row, label, 0.5), name, value, span, change, tip)

    def _draw_skills(self, canvas: Canvas, room: Rect, unit: Trooper) -> None:
        skills: tuple[Skill, ...] = get_args(Skill)
        height, price = min(40, room.height // len(skills)), self.catalogue.numbers.prices.skill_level
        cost = tr(
            "The best skill is priced by what it adds in a fight, and the others at {price} a level.", price=price
        )
        for skill in skills:
            row, level = cut_top(room, height - 3, 3), unit.skills.get(skill, 0)
            label, tip = term_title(skill), f"{tr(MENU_CONFIG.skills[skill])} {cost}"
            canvas.tip(row, tip)
            place = cut_right(row, 84, 2)
            colour = theme.TEXT if level else theme.MUTED
            canvas.text(label, row.midleft, 14, colour, bold=bool(level), anchor="midleft", width=row.width)
            stepper(canvas, place, skill, level, _LEVELS, partial(self.draft.train, skill), tip)

    def _draw_gear(self, canvas: Canvas, room: Rect, unit: Trooper) -> None:
        draft, catalogue, counts = self.draft, self.catalogue, Counter(unit.gear)
        items, load, limit = list(counts), load_grams(unit, catalogue) / 1000, load_limit(unit, catalogue) / 1000
        self.item = max(0, min(self.item, len(items) - 1))
        self._draw_talents(canvas, cut_top(room, 44, 8), unit)
        head = cut_top(room, 18, 6)
        canvas.caption(tr("Gear"), head.topleft)
        colour = theme.BAD if load > limit else theme.MUTED
        canvas.text(
            tr("{load} of {limit} kg", load=number(load, 1), limit=number(limit, int(limit % 1 > 0))),
            head.midright,
            SMALL,
            colour,
            anchor="midright",
        )
        figures, buttons = cut_bottom(room, 28, 6), columns(cut_bottom(room, 32, 6), 1, 1, 1, gap=6)
        if advice := unit_advice(unit, catalogue):
            text_view(canvas, cut_bottom(room, 60, 4), "advice", "\n".join(advice), SMALL, theme.GOLD)
        rows = [self._row(catalogue.gear[name], counts[name]) for name in items]
        list_box(canvas, room, "gear", rows, self.item, partial(setattr, self, "item"))
        if not items:
            draw_placeholder(canvas, room, tr("Bare hands."))
        item = items[self.item] if items else ""
        add = partial(self._pick_gear, unit, item)
        canvas.button(buttons[0], tr("Add gear"), add if len(unit.gear) < MAX_ITEMS else None, size=14)
        ready = partial(self._put_in_hand, item) if item in catalogue.weapons and self.item else None
        canvas.button(buttons[1], tr("In hand"), ready, tip=tr("The first weapon of the list starts in hand."), size=14)
        canvas.button(buttons[2], tr("Drop"), partial(draft.take, item) if item else None, look="danger", size=14)
        change, tip = self._use_rules, tr("The rulebook whose figures are shown. A squad suits all three.")
        choice(
            canvas,
            labelled(canvas, figures, tr("Figures"), 0.34),
            "figures",
            rulebook_titles(),
            self.rules,
            change,
            tip,
        )

    def _draw_talents(self, canvas: Canvas, room: Rect, unit: Trooper) -> None:
        catalogue, names = self.catalogue, self.catalogue.talents_of(unit)
        label = tr(catalogue.specialists[unit.kind].title) if unit.kind else tr("Role and talents")
        price = catalogue.talent_points(unit)
        note = trn("{count} talent, {points} points", "{count} talents, {points} points", len(names), points=price)
        tip = "\n".join(tr(catalogue.talents[name].title) for name in names) or tr("Give it a role, and special moves.")
        canvas.button(room, label, self._pick_talents, note=note, tip=tip, size=14, name="role_and_talents")

    def _row(self, entry: CatalogueEntry, count: int = 1) -> ListItem:
        title = f"{tr(entry.title)} ×{count}" if count > 1 else tr(entry.title)
        return ListItem(title, stat_summary(entry, self.rules), str(entry.points * count), self._about(entry))

    def _about(self, entry: CatalogueEntry) -> str:
        return f"{tr(entry.description)}\n{self._particulars.get(entry.title, '')}".strip()

    def _use_rules(self, rules: RulebookName) -> None:
        """Sets whose figures are shown."""
        self.rules, self._particulars = rules, stat_details(self.catalogue, rules)

    def _priced_rows(self, entries: Mapping[str, CatalogueEntry]) -> dict[str, ListItem]:
        return {
            name: self._row(entry)._replace(aside=trn("{count} point", "{count} points", entry.points))
            for name, entry in entries.items()
        }

    def _pick(self, title: str, entries: Mapping[str, CatalogueEntry], pick: OnChange[str], now: str = "") -> None:
        self.app.push(Picker(self.app, title, self._priced_rows(entries), pick, now))

    def _pick_gear(self, unit: Trooper, now: str) -> None:
        gear, title = self.catalogue.gear, tr("Gear for {name}", name=unit.name)
        rows = {name: row._replace(tip=tr(gear[name].description)) for name, row in self._priced_rows(gear).items()}
        self.app.push(GearPicker(self.app, title, rows, self._give, self.catalogue, self.rules, unit.gear, now))

    def _pick_talents(self) -> None:
        self.app.push(TalentPicker(self.app, self.draft))

    def _choose(self, index: int) -> None:
        self.draft.chosen, self.item = index, 0

    def _set_ability(self, name: str, value: int) -> None:
        self.draft.change(**{name: value})

    def _give(self, item: str) -> None:
        self.draft.give(item)
        self.item = list(Counter(self.draft.units[self.draft.chosen].gear)).index(item)

    def _put_in_hand(self, weapon: str) -> None:
        self.draft.put_in_hand(weapon)
        self.item = 0

    def _save(self) -> None:
        squad = self.draft.squad
        with show_errors(self.app, tr("The squad was not saved")):
            save_squad(squad)
            self.app.pop()
            self._saved(squad)
            self.app.toast(tr("“{name}” is saved. Choose it for a seat in a skirmish.", name=squad.title))
