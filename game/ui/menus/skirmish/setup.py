"""The screen that sets up a skirmish: solo, hotseat or a demo between bots, as the seats are filled."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from game.bots import LEVELS
from game.content.errors import ContentError
from game.content.maps.generator import GOALS, SIDE_COUNTS
from game.content.schema.catalogue import Squad
from game.content.schema.scenario import STANDARD_GRAVITY, Scenario
from game.language import mark, proper, term, term_title, tr, trn, worded
from game.language.names import title_of
from game.ui import theme
from game.ui.board.picture import map_picture
from game.ui.menus import new_battle
from game.ui.menus.config import MENU_CONFIG, rulebook_titles
from game.ui.menus.medals import MedalCase
from game.ui.menus.page import Page, PageButton, section
from game.ui.menus.picker import Picker
from game.ui.menus.skirmish import bot_files
from game.ui.menus.skirmish.house_rules import HouseRulesScene
from game.ui.menus.skirmish.skirmish_config import PERSON, Deployment, MapChoice, Mode, SkirmishConfig, with_handicaps
from game.ui.menus.skirmish.table_options import TableOptionsScene, draw_handover_warning
from game.ui.menus.squads.squad_list import item_list_text, squad_row
from game.ui.menus.thumbnails import CachedPicture, draw_trooper
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, SMALL, Canvas
from game.ui.widgets.forms import choice, labelled
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import ListItem, list_box, text_view
from game.ui.widgets.text_input import text_field

_INITIATIVES = {None: mark("As usual"), "side": mark("One roll a side"), "unit": mark("Each unit rolls")}
_DEPLOYMENTS: dict[Deployment, str] = {"map": mark("Usual"), "always": mark("Deploy"), "never": mark("Fixed")}
_POINTS = {0: mark("As listed"), **{points: str(points) for points in MENU_CONFIG.budgets}}
_MAX_NAME_LENGTH = 24
_PERSON_TIP = mark("Someone at this computer. Seats with the same name are one person's, with no curtain between them.")


class SetupScene(Page):
    title = mark("Skirmish")

    def __init__(self, app: SceneManager, mode: Mode = "solo") -> None:
        super().__init__(app)
        self.plan = SkirmishConfig(app.library, mode, app.settings)
        self.controls.focus = "maps"
        self._picture = CachedPicture()
        self._medals = MedalCase()
        self._players = {PERSON: tr("Person")} | {level: tr("{level} bot", level=term_title(level)) for level in LEVELS}
        self._players |= bot_files.choices()
        if mode == "hotseat":
            self.title = mark("Hotseat")

    def commands(self) -> Sequence[PageButton]:
        scenario = self.plan.scenario_of(self.plan.map)
        if isinstance(scenario, ContentError):
            return [PageButton(tr("Start battle"), None, "primary", tr("This map cannot be played."))]
        if len(set(self.plan.team_numbers(scenario))) == 1:
            return [
                PageButton(tr("Start battle"), None, "primary", tr("Everyone is in one team, with nobody to fight."))
            ]
        people = sum(not seat.bot for seat in self.plan.seats(scenario))
        label = tr("Watch the bots") if not people else tr("Start battle") if people == 1 else tr("Start hotseat")
        start = partial(bot_files.after_warning, self.app, self.plan.seats(scenario), partial(self._start, scenario))
        table = partial(self._open_table_options, scenario)
        tip = tr("Open table, curtains, watching together, a clock, handicaps and the running score.")
        return [PageButton(tr("Table…"), table, tip=tip), PageButton(label, start, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        plan = self.plan
        room = section(canvas, cut_left(body, max(236, body.width // 5)), tr("Map"))
        rows = [self._map_row(choice) for choice in plan.maps]
        list_box(canvas, room, "maps", rows, plan.maps.index(plan.map), self._choose_map, self._to_start)
        scenario = plan.scenario_of(plan.map)
        if isinstance(scenario, ContentError):
            text_view(canvas, section(canvas, body, tr("This map cannot be played")), "faults", str(scenario))
            return
        right = cut_right(body, max(392, body.width * 4 // 10))
        draw_handover_warning(canvas, body, plan, scenario)
        self._draw_map(canvas, section(canvas, body), scenario)
        height = 34 if right.height > 290 + 84 * len(scenario.squads) else 28
        self._draw_rules(canvas, section(canvas, cut_top(right, 4 * height + 88)), scenario, height)
        room = section(canvas, right)
        each = min(170, (room.height + 4) // len(scenario.squads))
        for side in range(len(scenario.squads)):
            place = cut_top(room, each, 0)
            self._draw_seat(canvas, cut_top(place, 2 * height + 4), scenario, side)
            if place.height >= 48 and (plan.places[side].squad or not plan.is_secret(scenario, side)):
                strip = cut_top(place, min(52, place.height - 10))
                _draw_line_up(canvas, strip, plan.reinforced_squad(scenario, side), scenario, side)

    def _map_row(self, choice: MapChoice) -> ListItem:
        if choice.generated:
            return ListItem(tr("Random {kind}", kind=term(choice.name)), tr("Any goal, from a seed"))
        scenario = self.plan.scenario_of(choice)
        if isinstance(scenario, ContentError):
            return ListItem(title_of(choice.name), tr("Cannot be played"))
        field = scenario.field
        allies = len(field.allies_of(0))
        who = trn("Mission for {count} ally", "Mission for {count} allies", allies) if allies > 1 else tr("Mission")
        facts = [
            who if scenario.is_mission else _sides_text(len(field.sides)),
            f"{len(field.rows[0])} × {len(field.rows)}",
        ]
        facts = facts if field.gravity == STANDARD_GRAVITY else [*facts, f"{field.gravity / STANDARD_GRAVITY:g} g"]
        note = " · ".join(facts if field.weather == "clear" else [*facts, term(field.weather)])
        return ListItem(tr(field.title), note, *self._medals.summary(scenario))

    def _draw_map(self, canvas: Canvas, room: Rect, scenario: Scenario) -> None:
        field, plan = scenario.field, self.plan
        canvas.text(tr(field.title), cut_top(room, 26, 6).topleft, HEADING, bold=True, width=room.width)
        if plan.map.generated:
            size, seed, again = columns(cut_top(room, 32), 5, 3.4, 3.4, gap=6)
            sizes = {"": tr("To fit")} | {name: tr(name) for name in MENU_CONFIG.sizes}
            tip = tr("{width} × {height} squares", width=field.terrain.width, height=field.terrain.height)
            choice(canvas, size, "size", sizes, plan.size, partial(setattr, plan, "size"), tip)
            self._seed_field(canvas, seed, "map_seed", tr("The same seed and size give the same map."))
            canvas.button(again, tr("Another"), lambda: setattr(plan, "map_seed", new_battle.random_seed()))
            self._draw_mission_choices(canvas, room)
        words = "\n".join([new_battle.briefing(field), *plan.warnings.get(plan.map, ())])
        needed = canvas.height_of(words, room.width - 12, 14)
        briefing = cut_bottom(room, min(needed, room.height * 2 // 5 + 20))
        known = plan.known_sides(scenario)

        def picture(size: tuple[int, int]) -> Surface:
            return map_picture(scenario.model_copy(update={"field": plan.field(scenario)}), size, starts_of=known)

        self._picture.draw(canvas, room, (plan.map, field.rows, plan.goal, plan.sides, known, plan.deployment), picture)
        text_view(canvas, briefing, "briefing", words, 14)

    def _draw_mission_choices(self, canvas: Canvas, room: Rect) -> None:
        plan, (goal, sides) = self.plan, columns(cut_top(room, 32), 1, 1, gap=6)
        enemy = cut_top(room, 32)
        goals, tip = {name: term_title(name) for name in GOALS}, tr(MENU_CONFIG.goals[plan.goal])
        choice(canvas, goal, "goal", goals, plan.goal, partial(plan.set_mission, sides=plan.sides), tip)
        counts = {count: _sides_text(count) for count in SIDE_COUNTS}
        choice(canvas, sides, "sides", counts, plan.sides, partial(plan.set_mission, plan.goal))
        catalogue = plan.library.catalogue
        names = (each.faction for each in catalogue.specialists.values() if each.faction in catalogue.squads)
        factions = {"": tr("Troopers")} | {name: tr(catalogue.squads[name].title) for name in names}
        tip = tr("Who the enemy is. A faction brings its specialists.")
        choice(canvas, enemy, "faction", factions, plan.faction, partial(setattr, plan, "faction"), tip)

    def _draw_rules(self, canvas: Canvas, room: Rect, scenario: Scenario, height: int) -> None:
        plan, rules = self.plan, self.plan.rules or scenario.field.rules

        def row(label: str) -> Rect:
            return labelled(canvas, cut_top(room, height, 6), label, 0.24)

        choice(canvas, row(tr("Rulebook")), "rulebook", rulebook_titles(), rules, partial(setattr, plan, "rules"))
        canvas.paragraph(tr(MENU_CONFIG.rulebooks[rules]), cut_top(room, 42, 4), SMALL, theme.MUTED)
        tip = tr("Who rolls to go first. Usually sides do under the column rulebook, and units under the others.")
        change = partial(setattr, plan, "initiative")
        choice(canvas, row(tr("Initiative")), "initiative", worded(_INITIATIVES), plan.initiative, change, tip)
        tip = tr("Whether sides place their forces before turn 1. Usually they do where the map gives them an area.")
        starts, house = columns(row(tr("Starts")), 1, 1.75, gap=6)
        choice(
            canvas, starts, "starts", worded(_DEPLOYMENTS), plan.deployment, partial(setattr, plan, "deployment"), tip
        )
        self._draw_house_rules(canvas, house)
        points, seed = columns(row(tr("Points")), 1, 1, gap=12)
        tip = tr("Cuts or reinforces each squad to this many points.")
        choice(canvas, points, "points", worded(_POINTS), plan.points, partial(setattr, plan, "points"), tip)
        tip = tr("The same seed and orders give the same dice.")
        self._seed_field(canvas, labelled(canvas, seed, tr("Seed"), 0.36), "seed", tip)

    def _draw_house_rules(self, canvas: Canvas, place: Rect) -> None:
        house = self.plan.house
        chosen = [name for name, wanted in house.items() if wanted]
        label = trn("{count} house rule", "{count} house rules", len(chosen)) if chosen else tr("No house rules")
        if len(chosen) == 1:
            named = tr("House rule: {name}", name=term_title(chosen[0]))
            label = named if canvas.width_of(named, 11, True) <= place.width - 10 else label
        tip = "\n".join(f"{term_title(name)}: {tr(MENU_CONFIG.house_rules[name])}" for name in chosen or house)
        scene = partial(HouseRulesScene, self.app, house)
        canvas.button(place, label, lambda: self.app.push(scene()), tip=tip, size=14, name="house-rules")

    def _seed_field(self, canvas: Canvas, place: Rect, name: str, tip: str) -> None:
        def change(typed: str) -> None:
            if not typed or (typed.isascii() and typed.isdigit()):
                setattr(self.plan, name, int(typed or 0))

        text_field(canvas, place, name, str(getattr(self.plan, name) or ""), change, longest=9, hint="0", tip=tip)

    def _draw_seat(self, canvas: Canvas, room: Rect, scenario: Scenario, side: int) -> None:
        place, number = self.plan.places[side], side + 1
        top = cut_top(room, room.height // 2 - 2, 4)
        (title, player), (name, pick) = columns(top, 5, 6), columns(room, 5, 6)
        if (count := len(scenario.squads)) > 2:
            self._draw_team(canvas, cut_right(title, 62, 2), scenario, side, count)
        theme.side_mark(canvas.surface, side, canvas.pixel((title.left + 9, title.centery)), canvas.px(7))
        words, at = proper(self.plan.side_names(scenario)[side]), (title.left + 26, title.centery)
        canvas.text(words, at, colour=theme.side_colour(side), bold=True, anchor="midleft", width=title.width - 26)
        tip = tr(MENU_CONFIG.bots.get(place.bot, bot_files.WARNING if place.bot else _PERSON_TIP))
        choice(
            canvas, player, f"player {number}", self._players, place.bot, partial(self.plan.choose_player, side), tip
        )
        squad = self.plan.reinforced_squad(scenario, side)
        row, points = squad_row(squad, scenario.catalogue), scenario.catalogue.squad_points(squad)
        secret = self.plan.is_secret(scenario, side)
        unknown = ListItem(tr("Unknown forces"), tr("Not known"), "", tr("The mission keeps these hidden."))
        row = unknown if secret and not place.squad else row
        if place.bot == PERSON:
            hint, rename = proper(self.plan.usual_name(scenario, side)), partial(setattr, place, "name")
            tip = tr("This player's name.")
            text_field(canvas, name, f"name {number}", place.name, rename, longest=_MAX_NAME_LENGTH, hint=hint, tip=tip)
        else:
            canvas.text(row.note, (at[0], name.centery), SMALL, theme.MUTED, anchor="midleft", width=name.width - 26)
        squads = {"": scenario.squads[side], **scenario.catalogue.squads}
        titles = {key: proper(other.title) for key, other in squads.items()} | {
            place.squad: f"{proper(squad.title)} · {points}"
        }
        titles |= {"": unknown.title} if secret else {}
        change: Callable[[str], object] = partial(setattr, place, "squad")

        def browse() -> None:
            rows = {key: squad_row(other, scenario.catalogue) for key, other in squads.items()}
            own = unknown if secret else rows[""]
            rows[""] = own._replace(title=tr("The map's own: {squad}", squad=own.title))
            self.app.push(Picker(self.app, tr("A squad for {side}", side=words), rows, change, place.squad))

        tip = row.tip if row is unknown else f"{row.note}, {row.aside}. {row.tip}"
        choice(canvas, pick, f"squad {number}", titles, place.squad, change, tip, browse)

    def _draw_team(self, canvas: Canvas, place: Rect, scenario: Scenario, side: int, count: int) -> None:
        numbers = self.plan.team_numbers(scenario)
        team, tip = (
            numbers[side],
            tr("Sides in one team are allies: they share sight, goals and victory. Click to change."),
        )
        change = partial(self.plan.set_team, scenario, side, team % count + 1)
        control = canvas.widget(place, f"team of side {side + 1}", change, tip)
        allied = numbers.count(team) > 1
        colour = theme.side_colour(numbers.index(team)) if allied else theme.MUTED
        canvas.box(place, theme.HOVER if canvas.hovered(control) else theme.RAISED, colour if allied else None)
        canvas.text(
            tr("Team {number}", number=team),
            place.center,
            SMALL,
            colour,
            bold=allied,
            anchor="center",
            width=place.width,
        )
        canvas.focus_ring(control)

    def _open_table_options(self, scenario: Scenario) -> None:
        self.app.push(TableOptionsScene(self.app, self.plan, scenario))

    def _choose_map(self, index: int) -> None:
        self.plan.choose_map(self.plan.maps[index])

    def _to_start(self) -> None:
        self.controls.focus = "primary"

    def _start(self, scenario: Scenario) -> None:
        plan = self.plan
        self.app.change_settings(players=tuple(place.name for place in plan.places))
        with new_battle.show_errors(self.app, tr("The battle cannot start")):
            handicaps = [place.handicap for place in plan.places[: len(scenario.squads)]]
            battle, session = with_handicaps(plan.battle(scenario), plan.session, handicaps)
            new_battle.start(self.app, battle, plan.seats(scenario), plan.rules, plan.seed, session)


class MissionsScene(SetupScene):
    title = mark("Missions")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app, "missions")


def _sides_text(count: int) -> str:
    return trn("{count} side", "{count} sides", count)


def _draw_line_up(canvas: Canvas, room: Rect, squad: Squad, scenario: Scenario, side: int) -> None:
    catalogue, step = scenario.catalogue, min(room.height + 4, (room.width - room.height) / len(squad.units))
    for index, unit in enumerate(squad.units):
        place = Rect(room.left + index * step, room.top, room.height, room.height)
        draw_trooper(canvas, place, unit, catalogue, side)
        gear = item_list_text(unit.gear, catalogue)
        canvas.tip(place, f"{proper(unit.name)}, {tr(catalogue.title(unit.species))}\n{gear}".strip())
