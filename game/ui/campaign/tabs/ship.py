"""The ship tab: projects, the sick bay and the vehicles."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign import projects, run
from game.campaign.company import market, wounds
from game.campaign.enemy import schemes
from game.campaign.state import OwnedVehicle
from game.language import mark, tr, trn
from game.ui import theme
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import draw_heading, draw_note, draw_person, draw_pips, faction_colour
from game.ui.campaign.words.contracts import cost_lines
from game.ui.campaign.words.labels import credits_text, days_text, dotted, paragraphs
from game.ui.campaign.words.people import hurt_text
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.menus.squads.gear_stats import stat_summary
from game.ui.menus.thumbnails import draw_vehicle
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import SCROLL_BAR, scroll_view

_PROJECT, _PATIENT, _VEHICLE, _PRICE = 68, 46, 78, 112


def rest_button(tab: Tab) -> PageButton:
    days = tab.campaign.tables.wounds.rest_days
    label = trn("Rest {count} day", "Rest {count} days", days)
    if not any(person.wounds for person in tab.company.roster):
        return PageButton(label, None, tip=tr("Nobody is wounded."))
    return PageButton(label, partial(_ask_to_rest, tab, days), tip=tr("Wounds mend, and the enemy makes a move."))


def _ask_to_rest(tab: Tab, days: int) -> None:
    campaign, company, stake = tab.campaign, tab.company, run.rest_stake(tab.campaign)
    after = wounds.wounds_after(campaign, days)
    mended = (
        tr(
            "{name}: from {before}% hurt to {after}%",
            name=person.shown_name,
            before=person.wounds,
            after=after[person.id],
        )
        for person in company.roster
        if person.wounds
    )
    overdue = (person for person in company.captives if wounds.days_left(campaign, person) <= days)
    lines = ["\n".join(mended), " ".join(cost_lines(campaign, [stake]))]
    lines += [
        tr("Time will run out for {name}, who will never come home.", name=person.shown_name) for person in overdue
    ]
    if schemes.hope_cost(campaign, [stake]) >= company.hope:
        lines.append(tr("That is the last of its hope, and the campaign would be lost."))
    rest = partial(tab.session.change, partial(run.rest, campaign))
    tab.app.confirm(tr("Rest, and let them move?"), paragraphs(lines), tr("Rest"), rest, danger=True)


class ShipTab(Tab):
    hint = mark("Parts come from victories over their faction, and from side goals.")

    def commands(self) -> Sequence[PageButton]:
        return [rest_button(self)]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        bought, built, rest = columns(body, 10, 11, 9)
        upgrades, states = self.campaign.tables.upgrades, self.company.factions
        plain = [name for name in upgrades if not upgrades[name].parts]
        rare = [name for name in upgrades if name not in plain]
        rare.sort(key=lambda name: states[upgrades[name].faction].parts < upgrades[name].parts)
        self._draw_projects(canvas, section(canvas, bought, tr("For money")), "projects", plain)
        self._draw_projects(canvas, section(canvas, built, tr("From the enemy's parts")), "rare projects", rare)
        self._draw_sick_bay(canvas, section(canvas, cut_top(rest, rest.height // 2), tr("Sick bay")))
        self._draw_garage(canvas, section(canvas, rest, tr("Vehicles")))

    def _draw_projects(self, canvas: Canvas, room: Rect, id: str, names: list[str]) -> None:
        upgrades, width = self.campaign.tables.upgrades, room.width - _PRICE - SCROLL_BAR - 26
        heights = [max(_PROJECT, 42 + canvas.height_of(tr(upgrades[name].description), width, SMALL)) for name in names]
        for index, row in scroll_view(canvas, room, id, heights):
            project, inside = upgrades[names[index]], _tile(canvas, row)
            self._draw_price(canvas, cut_right(inside, _PRICE), names[index])
            draw_heading(canvas, cut_top(inside, 22, 0), tr(project.title), size=BODY)
            canvas.paragraph(tr(project.description), inside, SMALL, theme.MUTED)

    def _draw_price(self, canvas: Canvas, room: Rect, name: str) -> None:
        campaign, project, top = self.campaign, self.campaign.tables.upgrades[name], cut_top(room, 26, 5)
        if (price := projects.project_price(campaign, name)) is None:
            canvas.text(tr("Built"), top.center, SMALL, theme.GOOD, anchor="center", width=top.width)
        else:
            refusal = projects.project_refusal(campaign, name)
            build = partial(self.session.change, partial(projects.build, campaign, name))
            button = PageButton(credits_text(price), None if refusal else build, tip=refusal)
            _draw_button(canvas, top, button, f"build {name}")
        if price is not None and project.parts:
            parts, held = (
                tr(campaign.tables.factions[project.faction].parts),
                self.company.factions[project.faction].parts,
            )
            words = tr("{parts} {held}/{needed}", parts=parts, held=held, needed=project.parts)
            colour = faction_colour(campaign, project.faction)
            canvas.text(words, room.midtop, 12, colour, anchor="midtop", width=room.width)
        else:
            pips = Rect(0, 0, 12 * len(project.prices), 9).move_to(midtop=room.move(0, 3).midtop)
            draw_pips(canvas, pips, self.company.upgrades.get(name, 0), len(project.prices), theme.GOLD, 4)

    def _draw_sick_bay(self, canvas: Canvas, room: Rect) -> None:
        campaign, numbers = self.campaign, self.campaign.tables.wounds
        tip = tr(
            "The medtank takes the worst hurt, and mends {tank}% a day. Rest mends {rest}%. "
            "Nobody can go who is {unfit}% hurt.",
            tank=numbers.medtank,
            rest=numbers.rest,
            unfit=numbers.unfit,
        )
        hurt = sorted((person for person in self.company.roster if person.wounds), key=lambda person: -person.wounds)
        if not hurt:
            draw_placeholder(canvas, room, tr("Every bed is empty."))
        tank = wounds.in_medtank(campaign)
        for index, row in scroll_view(canvas, room, "sick bay", [_PATIENT] * len(hurt)):
            person, row.height = hurt[index], row.height - 4
            canvas.tip(row.copy(), tip)
            draw_person(canvas, cut_left(row, row.height, 10), campaign, person)
            draw_heading(canvas, cut_top(row, 22, 0), person.shown_name, size=BODY)
            days = days_text(wounds.days_to_mend(campaign, person))
            draw_note(canvas, row, dotted([hurt_text(person.wounds), days, tr("Medtank") if person in tank else ""]))

    def _draw_garage(self, canvas: Canvas, room: Rect) -> None:
        campaign, vehicles = self.campaign, self.campaign.catalogue.vehicles
        rows: list[OwnedVehicle | str] = [*self.company.vehicles, *market.vehicles_on_sale(campaign)]
        for index, row in scroll_view(canvas, room, "vehicles", [_VEHICLE] * len(rows)):
            each, inside = rows[index], _tile(canvas, row)
            kind = vehicles[each if isinstance(each, str) else each.type]
            use = tr("An undamaged vehicle can go on a generated contract out of doors.")
            canvas.tip(inside.copy(), "\n".join([stat_summary(kind, campaign.rules), tr(kind.description), use]))
            draw_vehicle(canvas, cut_left(inside, 44, 6), kind)
            draw_heading(canvas, cut_top(inside, 18, 0), tr(kind.title), size=BODY)
            first, second = columns(cut_bottom(inside, 24, 0), 6, 5, gap=4)
            if isinstance(each, str):
                draw_note(canvas, inside, trn("For sale, {count} seat", "For sale, {count} seats", len(kind.seats)))
                buy = self.purchase(
                    tr("Buy"), market.price(campaign, each), partial(market.buy_vehicle, campaign, each)
                )
                _draw_button(canvas, first, buy, f"buy {each}")
            else:
                self._draw_owned(canvas, each, inside, first, second)

    def _draw_owned(self, canvas: Canvas, vehicle: OwnedVehicle, note: Rect, first: Rect, second: Rect) -> None:
        campaign = self.campaign
        if vehicle.damage:
            draw_note(canvas, note, tr("{percent}% damaged", percent=vehicle.damage), theme.GOLD)
            mend = self.purchase(
                tr("Repair"), market.repair_price(campaign, vehicle), partial(market.repair, campaign, vehicle)
            )
            _draw_button(canvas, first, mend, f"repair {vehicle.id}")
        else:
            draw_note(canvas, note, tr("Ready"), theme.GOOD)
        label = tr("Sell: {price}", price=credits_text(market.vehicle_resale(campaign, vehicle)))
        sell = partial(self.session.change, partial(market.sell_vehicle, campaign, vehicle))
        ask = partial(self.app.confirm, tr("Sell the vehicle?"), tr("It goes for good."), label, sell, True)
        _draw_button(canvas, second, PageButton(label, ask), f"sell {vehicle.id}")


def _tile(canvas: Canvas, row: Rect) -> Rect:
    row.height -= 6
    canvas.box(row, theme.BACKDROP)
    return row.inflate(-18, -12)


def _draw_button(canvas: Canvas, place: Rect, button: PageButton, name: str) -> None:
    canvas.button(place, button.label, button.press, tip=button.tip, size=SMALL, name=name)
