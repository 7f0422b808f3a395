"""The ship tab: improvements, the sick bay and the vehicles."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.campaign import market, wounds
from game.campaign.state import OwnedVehicle
from game.ui import theme
from game.ui.campaign.landscape import draw_banner
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import counted
from game.ui.campaign.widgets import draw_heading, draw_note, draw_person, draw_pips
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.menus.squads.gear_stats import stat_summary
from game.ui.menus.thumbnails import draw_vehicle
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view

_ROW = 78


def rest_button(tab: Tab) -> PageButton:
    campaign = tab.campaign
    label = f"Rest {counted(campaign.tables.wounds.rest_days, 'day')}"
    if not any(person.wounds for person in tab.company.roster):
        return PageButton(label, None, tip="Nobody is wounded.")

    def rest() -> None:
        tab.session.change(partial(wounds.rest, campaign))

    days = campaign.tables.wounds.rest_days
    if overdue := [person.name for person in tab.company.captives if wounds.days_left(campaign, person) <= days]:
        words = f"Time will run out for {' and '.join(overdue)}, who will never come home."
        return PageButton(label, partial(tab.app.confirm, "Rest all the same?", words, "Rest", rest, danger=True))
    return PageButton(label, rest, tip="Wounds mend and the offers wait, but the enemy grows with the calendar.")


class ShipTab(Tab):
    hint = "An undamaged vehicle can go on a contract out of doors."

    def commands(self) -> Sequence[PageButton]:
        return [rest_button(self)]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        draw_banner(canvas, body, self.company)
        upgrades, sick_bay, garage = columns(body, 1, 1, 1)
        self._draw_upgrades(canvas, section(canvas, upgrades, "Improvements"))
        self._draw_sick_bay(canvas, section(canvas, sick_bay, "Sick bay"))
        self._draw_garage(canvas, section(canvas, garage, "Vehicles"))

    def _draw_upgrades(self, canvas: Canvas, room: Rect) -> None:
        campaign, upgrades = self.campaign, list(self.campaign.tables.upgrades.items())
        for index, row in scroll_view(canvas, room, "improvements", [_ROW] * len(upgrades)):
            (name, upgrade), inside = upgrades[index], _tile(canvas, row)
            top, level = cut_top(inside, 26, 0), self.company.upgrades.get(name, 0)
            if (price := market.upgrade_price(campaign, name)) is not None:
                buy = self.purchase("Fit", price, partial(market.upgrade, campaign, name))
                _draw_button(canvas, cut_right(top, 96), buy, f"fit {name}")
            pips = cut_right(top, 12 * len(upgrade.prices)).inflate(0, -17)
            draw_pips(canvas, pips, level, len(upgrade.prices), theme.GOLD, 4)
            draw_heading(canvas, top, upgrade.title, size=BODY)
            canvas.paragraph(upgrade.description, inside.inflate(0, 4).move(0, 2), SMALL, theme.MUTED)

    def _draw_sick_bay(self, canvas: Canvas, room: Rect) -> None:
        campaign, numbers = self.campaign, self.campaign.tables.wounds
        words = (
            f"The medtank ({counted(wounds.beds(campaign), 'bed')}) takes the worst hurt, and mends "
            f"{numbers.medtank}% a day. Rest mends {numbers.rest}%. Nobody can go who is {numbers.unfit}% hurt."
        )
        canvas.paragraph(words, cut_top(room, canvas.height_of(words, room.width, SMALL)), SMALL, theme.MUTED)
        hurt = sorted((person for person in self.company.roster if person.wounds), key=lambda person: -person.wounds)
        if not hurt:
            draw_placeholder(canvas, room, "Every bed is empty.")
        tank = wounds.in_medtank(campaign)
        for index, row in scroll_view(canvas, room, "sick bay", [_ROW] * len(hurt)):
            person, inside = hurt[index], _tile(canvas, row)
            draw_person(canvas, cut_left(inside, inside.height, 10), campaign, person)
            price, treat = wounds.hospital_price(campaign, person), partial(wounds.treat, campaign, person)
            top, foot = cut_top(inside, 20, 2), cut_bottom(inside, 26, 2)
            canvas.text(f"{person.wounds}% hurt", cut_right(top, 64).midright, SMALL, theme.GOLD, anchor="midright")
            draw_heading(canvas, top, person.name, size=BODY)
            theme.bar(canvas.surface, canvas.pixels(cut_top(inside, 6)), 1 - person.wounds / 100)
            treatment = self.purchase("Hospital", price, treat, tip="Mends every wound at once.")
            _draw_button(canvas, cut_right(foot, 116, 2), treatment, f"hospital {person.id}")
            draw_note(canvas, foot, "In the tank" if person in tank else "Resting")

    def _draw_garage(self, canvas: Canvas, room: Rect) -> None:
        campaign, vehicles = self.campaign, self.campaign.catalogue.vehicles
        rows: list[OwnedVehicle | str] = [*self.company.vehicles]
        rows += [name for name in market.on_sale(campaign) if name in vehicles]
        for index, row in scroll_view(canvas, room, "vehicles", [_ROW] * len(rows)):
            each, inside = rows[index], _tile(canvas, row)
            kind = vehicles[each if isinstance(each, str) else each.type]
            canvas.tip(inside.copy(), f"{stat_summary(kind, campaign.rules)}\n{kind.description}".strip())
            draw_vehicle(canvas, cut_left(inside, inside.height, 10), kind)
            draw_heading(canvas, cut_top(inside, 18, 0), kind.title, size=BODY)
            first, second = columns(cut_bottom(inside, 24, 0), 6, 5, gap=4)
            if isinstance(each, str):
                draw_note(canvas, inside, f"For sale · {counted(len(kind.seats), 'seat')}")
                buy = self.purchase("Buy", market.price(campaign, each), partial(market.buy_vehicle, campaign, each))
                _draw_button(canvas, first, buy, f"buy {each}")
                continue
            draw_note(
                canvas, inside, *((f"{each.damage}% damaged", theme.GOLD) if each.damage else ("Ready", theme.GOOD))
            )
            if each.damage:
                mend = self.purchase(
                    "Repair", market.repair_price(campaign, each), partial(market.repair, campaign, each)
                )
                _draw_button(canvas, first, mend, f"repair {each.id}")
            label = f"Sell: {market.vehicle_resale(campaign, each)} cr"
            sell = partial(self.session.change, partial(market.sell_vehicle, campaign, each))
            ask = partial(self.app.confirm, f"Sell the {kind.title.lower()}?", "It goes for good.", label, sell, True)
            _draw_button(canvas, second, PageButton(label, ask), f"sell {each.id}")


def _tile(canvas: Canvas, row: Rect) -> Rect:
    row.height -= 6
    canvas.box(row, theme.BACKDROP)
    return row.inflate(-18, -12)


def _draw_button(canvas: Canvas, place: Rect, button: PageButton, name: str) -> None:
    canvas.button(place, button.label, button.press, tip=button.tip, size=SMALL, name=name)
