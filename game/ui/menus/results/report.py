"""The after-action report: who won, the turning point, the charts by turn, luck, and each unit's statistics."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from pygame import Rect

from game.content.schema.catalogue import Trooper
from game.language import listed, mark, number, proper, term, tr, trn
from game.match.contest import winning_side
from game.match.score import score_after
from game.match.titles import side_titles
from game.records import Record, SideStats, UnitStats, battle_report
from game.ui import theme
from game.ui.menus import new_battle
from game.ui.menus.page import Page, PageButton, draw_side, section
from game.ui.menus.results.chance_chart import ChanceChart
from game.ui.menus.results.health_chart import draw_health_chart
from game.ui.menus.results.highlights import highlights
from game.ui.menus.skirmish import rematch
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.thumbnails import draw_trooper
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import HEADING, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view
from game.words.outcomes import reason_text

_COLUMNS = (
    (mark("Hits"), 56, mark("Shots that hit, of those fired.")),
    (mark("Other"), 46, mark("Throws, blows, rams, and shots at walls or drums.")),
    (mark("Dealt"), 46, mark("Damage done to the enemy, after armour.")),
    (mark("Taken"), 48, mark("Damage taken, after armour.")),
    (mark("Felled"), 50, mark("Enemies that it put out of the fight.")),
    (mark("Fate"), 112, mark("How it ended the battle, and the turn in which it fell.")),
)
_FATES = {
    "up": mark("Standing"),
    "escaped": mark("Got away"),
    "unconscious": mark("Senseless"),
    "out": mark("Out"),
    "dead": mark("Killed"),
}
_DEEDS = {
    "aid": mark("gave first aid"),
    "task-done": mark("finished a task"),
    "plant": mark("laid an explosive"),
    "reload": mark("reloaded"),
}
_NET_LUCK = (mark("Net"), 34, mark("Damage dealt beyond the average, less damage taken beyond the average."))
_LUCK_COLUMNS = (
    (
        mark("Dealt"),
        72,
        mark("The damage that its shots, blows, rams and grenades did, of what they would do on average."),
    ),
    (mark("Taken"), 72, mark("The damage that the enemy's attacks did to it, of what they would do on average.")),
    _NET_LUCK,
    (
        mark("Initiative"),
        70,
        mark("The turns in which it went before an enemy who could act, of those that it should have on average."),
    ),
)


def headline(record: Record) -> tuple[str, theme.Colour]:
    winner, field = winning_side(record), record.scenario.field
    if winner is None and record.session.forfeits:
        return tr("No winner"), theme.TEXT
    if winner is None and record.outcome is None:
        return tr("The battle so far"), theme.TEXT
    if winner is None:
        return tr("A draw"), theme.GOLD
    people = record.owners
    titles = side_titles(field, record.seats, record.session)
    winners = field.allies_of(winner)
    if len(set(map(field.team_of, people))) == 1:
        return (tr("Victory"), theme.GOOD) if people[0] in winners else (tr("Defeat"), theme.BAD)
    names = (proper(record.seats[side].name) if side in people else titles[side] for side in winners)
    return tr("Victory for {team}", team=listed(dict.fromkeys(names))), theme.side_colour(winner)


class ReportScene(Page):
    """Nothing has the focus at first, so that one Enter too many does not pass it by."""

    title = mark("After-action report")
    way_back = mark("Close")

    def __init__(self, app: SceneManager, record: Record) -> None:
        super().__init__(app)
        self.record = record
        self.figures = battle_report(record)
        self.rows: list[int | UnitStats] = []
        for side in chain(*record.scenario.field.teams):
            self.rows += [side, *(unit for unit in self.figures.units if unit.side == side)]
        forces = map(record.scenario.troopers, range(len(record.seats)))
        self._highlights = highlights(record, self.figures)
        self.chances = ChanceChart(record, lambda position: app.replay(record, position=position))
        self.chart = "chances" if self.chances.swings else "strength"
        self._troopers = {id: trooper for force in forces for id, trooper in force.items()}

    def hint(self) -> str:
        record = self.record
        facts = {"map": tr(record.scenario.field.title), "rules": term(record.rules), "seed": record.seed}
        return tr("{map}  ·  {rules} rulebook  ·  seed {seed}", **facts)

    def commands(self) -> Sequence[PageButton]:
        again = partial(new_battle.play_again, self.app, self.record)
        best = partial(self.app.highlights, self.record) if self.record.outcome else None
        swap = partial(rematch.change_ends, self.app, self.record)
        changing = (
            tr("A rematch in which the players change squads and goals.")
            if rematch.has_roles(self.record.scenario)
            else tr("A rematch in which the players change ends, and keep their squads.")
        )
        series = [
            PageButton(
                tr("Another map"), self._set_up_next, tip=tr("Set up the next battle. The running score goes on.")
            ),
            PageButton(tr("Change ends"), swap, tip=changing),
        ]
        return [
            PageButton(self.app.home_label, self.app.home),
            PageButton(tr("Highlights"), best, tip=tr("The best half minute of a battle that is over.")),
            PageButton(tr("Watch replay"), partial(self.app.replay, self.record)),
            *(series if self.record.owners else ()),
            PageButton(tr("Play again"), again, "primary", tr("The same map, squads and players, with new dice.")),
        ]

    def _set_up_next(self) -> None:
        setup = SetupScene(self.app, "hotseat" if self.record.owners[1:] else "solo")
        setup.plan.follow(self.record)
        self.app.push(setup)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        # New medals are announced as the report opens, and the title bar has its only free room.
        start = body.centerx + canvas.width_of(tr(self.title), HEADING, True) // 2 + 12
        canvas.toast_area = Rect(start, 4, canvas.rect.right - start - 8, body.height)
        left, right = columns(body, 43, 57)
        self._draw_verdict(canvas, section(canvas, cut_top(left, 112)))
        self._draw_score(canvas, left)
        luck = cut_bottom(left, 66 + 24 * len(self.figures.sides))
        self._draw_charts(canvas, left)
        room = section(canvas, luck, tr("Luck (averages in brackets)"))
        _draw_headings(canvas, cut_top(room, 18, 2), _LUCK_COLUMNS)
        for index, side in enumerate(self.figures.sides):
            _draw_luck(canvas, cut_top(room, 22, 2), index, side)
        self._draw_highlights(canvas, right)
        self._draw_units(canvas, section(canvas, right))

    def _draw_charts(self, canvas: Canvas, area: Rect) -> None:
        titles = {"chances": tr("Chance of winning"), "strength": tr("Strength by turn")}
        room = section(canvas, area, "" if self.chances.swings else titles["strength"])
        if self.chances.swings:
            for (name, title), place in zip(titles.items(), columns(cut_top(room, 26, 6), 1, 1), strict=True):
                choose = partial(setattr, self, "chart", name)
                canvas.button(place, title, choose, selected=self.chart == name, size=SMALL, name=f"{name} tab")
        if self.chart == "chances":
            self.chances.draw(canvas, room)
        else:
            draw_health_chart(canvas, room, self.figures.sides)

    def _draw_verdict(self, canvas: Canvas, room: Rect) -> None:
        words, colour = headline(self.record)
        size = next((size for size in (32, 26, 22) if canvas.width_of(words, size, True) <= room.width), 18)
        canvas.text(words, cut_top(room, 44, 2).midleft, size, colour, bold=True, anchor="midleft", width=room.width)
        outcome = self.record.outcome
        reason = f"{reason_text(self.record.scenario.field, outcome)}  ·  " if outcome else ""
        for forfeit in self.record.session.forfeits[:1]:
            name = proper(self.record.seats[forfeit.side].name)
            reason = tr("Forfeited by {name}: {cause}", name=name, cause=forfeit.cause) + "  ·  "
        canvas.paragraph(reason + tr("turn {turn}", turn=self.figures.turns), room, 14, theme.MUTED)

    def _draw_score(self, canvas: Canvas, area: Rect) -> None:
        """Cuts its panel off the top of the area, in a hotseat battle or from the second of a series."""
        record = self.record
        if record.owners[1:] or record.session.wins or record.session.draws:
            row = section(canvas, cut_top(area, 42))
            words = rematch.score_text(score_after(record), (seat.name for seat in record.seats))
            canvas.tip(row.copy(), tr("Battles won: {score}", score=words))
            canvas.caption(tr("Running score"), cut_left(row, 116, 0).move(0, 2).topleft)
            canvas.text(words, row.midleft, 15, theme.GOLD, bold=True, anchor="midleft", width=row.width)

    def _draw_highlights(self, canvas: Canvas, area: Rect) -> None:
        """Cuts their panel off the top of the area."""
        label = max(116, *(canvas.width_of(title.upper(), 12, True) + 8 for title, _ in self._highlights))
        heights = [min(80, canvas.height_of(words, area.width - 24 - label, 14)) for _, words in self._highlights]
        room = section(canvas, cut_top(area, sum(heights) + 4 * len(heights) + 18))
        for (title, words), height in zip(self._highlights, heights, strict=True):
            row = cut_top(room, height, 4)
            canvas.tip(row, words)
            canvas.caption(title, cut_left(row, label, 0).move(0, 2).topleft)
            canvas.paragraph(words, row, 14)

    def _draw_units(self, canvas: Canvas, room: Rect) -> None:
        head = cut_top(room, 20, 2)
        height = max(26, min(40, room.height // len(self.rows)))
        head.width -= SCROLL_BAR if height * len(self.rows) > room.height else 0
        canvas.caption(tr("Unit"), head.topleft)
        _draw_headings(canvas, head, _COLUMNS)
        for index, place in scroll_view(canvas, room, "units", [height] * len(self.rows)):
            if isinstance(row := self.rows[index], int):
                canvas.box(place.inflate(0, -2), theme.RAISED, radius=6)
                side = self.figures.sides[row]
                allies = [
                    proper(self.figures.sides[a].name) for a in self.record.scenario.field.allies_of(row) if a != row
                ]
                team = "  ·  " + tr("with {allies}", allies=listed(allies)) if allies else ""
                draw_side(canvas, place.inflate(-12, 0), row, f"{proper(side.name)}  ·  {proper(side.player)}{team}")
            else:
                portrait = cut_left(place, height, 4).inflate(-2, -2)
                trooper = self._troopers.get(row.id) or Trooper(name=row.name, species=row.species)
                draw_trooper(canvas, portrait, trooper, self.record.scenario.catalogue, row.side)
                _draw_unit(canvas, place, row)


def _draw_headings(canvas: Canvas, head: Rect, table: Sequence[tuple[str, int, str]]) -> None:
    for (title, _, tip), place in zip(table, _cells(canvas, head, table), strict=True):
        canvas.text(tr(title).upper(), place.topright, 12, theme.MUTED, bold=True, anchor="topright")
        canvas.tip(place, tr(tip))


def _cells(canvas: Canvas, row: Rect, table: Sequence[tuple[str, int, str]] = _COLUMNS) -> list[Rect]:
    """Cuts the statistics' cells off a row, and leaves the name's."""
    row.width -= 6
    margin = 10 if table is _LUCK_COLUMNS else -2
    widths = [max(width, canvas.width_of(tr(title).upper(), 12, True) + margin) for title, width, _ in table]
    return [cut_right(row, width) for width in reversed(widths)][::-1]


def _draw_unit(canvas: Canvas, place: Rect, unit: UnitStats) -> None:
    canvas.tip(place, _unit_summary(unit))
    fate = tr("Conceded") if unit.conceded else tr(_FATES[unit.fate])
    fate = tr("{fate}, turn {turn}", fate=fate, turn=unit.fell_on) if unit.fell_on else fate
    hits = f"{unit.hits}/{unit.shots}" if unit.shots else 0
    others = unit.throws + unit.blows + unit.rams + unit.ground_shots
    figures = hits, others, unit.dealt, unit.taken, unit.downed, fate
    colour = theme.MUTED if unit.fell_on else theme.TEXT
    for figure, cell in zip(figures, _cells(canvas, place), strict=True):
        ink = colour if figure else theme.FAINT
        canvas.text(str(figure or "–"), cell.midright, SMALL, ink, anchor="midright", width=cell.width + 6)
    canvas.text(proper(unit.name), place.midleft, 14, colour, anchor="midleft", width=place.width)


def _unit_summary(unit: UnitStats) -> str:
    counts = {
        mark("fired"): unit.shots + unit.ground_shots,
        mark("threw"): unit.throws,
        mark("struck"): unit.blows,
        mark("rammed"): unit.rams,
    }
    counts |= {words: unit.deeds[name] for name, words in _DEEDS.items()}
    told = [
        tr(words) if count == 1 else trn("{deed} {count} time", "{deed} {count} times", count, deed=tr(words))
        for words, count in counts.items()
        if count
    ]
    told += [tr("did {damage} damage to friends", damage=unit.friendly_fire)] if unit.friendly_fire else []
    return tr("{name} {deeds}.", name=proper(unit.name), deeds=", ".join(told) or tr("made no attack"))


def _draw_luck(canvas: Canvas, row: Rect, index: int, side: SideStats) -> None:
    dealt, taken = round(side.expected), round(side.expected_suffered)
    luck = side.rolled - dealt - (side.suffered - taken)
    colour = theme.GOOD if luck > 0 else theme.BAD if luck < 0 else theme.MUTED
    went_first = number(side.initiatives, int(round(side.initiatives, 1) % 1 > 0))
    first = f"{went_first} ({number(side.expected_initiatives, 1)})"
    figures = f"{side.rolled} ({dealt})", f"{side.suffered} ({taken})", f"{luck:+}", first
    canvas.tip(row.copy(), proper(side.name))
    for column, figure, cell in zip(_LUCK_COLUMNS, figures, _cells(canvas, row, _LUCK_COLUMNS), strict=True):
        net, (*_, tip) = column is _NET_LUCK, column
        canvas.text(figure, cell.midright, SMALL, colour if net else theme.TEXT, bold=net, anchor="midright")
        canvas.tip(cell, tr(tip))
    draw_side(canvas, row, index, proper(side.name))
