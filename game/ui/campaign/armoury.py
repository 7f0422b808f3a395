"""The armoury tab: one person's gear, beside the stores and the shop."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from pygame import Rect

from game.campaign import market, people
from game.content.checks.advice import load_grams, load_limit, unit_advice
from game.content.io.names import title_of
from game.content.schema.gear import Armour, Explosive, Weapon
from game.ui import theme
from game.ui.campaign.roster import LIST_WIDTH
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import DOT
from game.ui.campaign.widgets import card, draw_heading, draw_person, roster_list
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.menus.squads.gear_stats import stat_details, stat_summary
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import ListItem, draw_row, list_box, scroll_view, text_view
from game.words import mark, tr

_SHELVES = {
    "stores": mark("Stores"),
    "guns": mark("Guns"),
    "melee": mark("Melee"),
    "armour": mark("Armour"),
    "explosives": mark("Explosives"),
    "tools": mark("Tools"),
}


class ArmouryTab(Tab):
    hint = "Click what is carried to stow it. Double-click to equip."
    shelf = "guns"

    @cached_property
    def _details(self) -> dict[str, str]:
        return stat_details(self.campaign.catalogue, self.campaign.rules)

    @property
    def items(self) -> list[str]:
        """Those of the open shelf: what is in the stores, and then what is on sale by price."""
        campaign, stores = self.campaign, self.company.stores
        known = dict.fromkeys(
            [*stores, *(name for name in market.on_sale(campaign) if name in campaign.catalogue.gear)]
        )
        if self.shelf == "stores":
            return sorted(set(stores))
        shelved = (name for name in known if self._shelf_of(name) == self.shelf)
        return sorted(shelved, key=lambda name: (name not in stores, market.price(campaign, name), name))

    def _shelf_of(self, name: str) -> str:
        match self.campaign.catalogue.gear[name]:
            case Weapon(use="melee"):
                return "melee"
            case Weapon():
                return "guns"
            case Armour():
                return "armour"
            case Explosive():
                return "explosives"
        return "tools"

    def commands(self) -> Sequence[PageButton]:
        if not (items := self.items):
            return ()
        campaign, item = self.campaign, items[self.chosen]
        if item not in self.company.stores:
            equip = partial(market.equip, campaign, self.session.person, item)
            return [self.purchase("Buy and equip", market.price(campaign, item), equip)._replace(look="primary")]
        sell = partial(self.session.change, partial(market.sell, campaign, item))
        return [
            PageButton(f"Sell: {market.resale(campaign, item)} cr", sell),
            PageButton("Equip", self._equip, "primary"),
        ]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        roster_list(canvas, section(canvas, cut_left(body, LIST_WIDTH - 30)), self.session)
        carried, shop = columns(body, 2, 3)
        self._draw_carried(canvas, section(canvas, carried))
        self._draw_shop(canvas, section(canvas, shop))

    def _draw_carried(self, canvas: Canvas, room: Rect) -> None:
        campaign, catalogue, person = self.campaign, self.campaign.catalogue, self.session.person
        trooper, head = people.fielded(campaign, person), cut_top(room, 64)
        draw_person(canvas, cut_left(head, 64, 10), campaign, person)
        draw_heading(canvas, cut_top(head, 26, 0), person.name)
        skills = sorted(trooper.skills.items(), key=lambda pair: -pair[1])
        canvas.paragraph(", ".join(f"{title_of(name)} {level}" for name, level in skills), head, SMALL, theme.MUTED)
        load, limit = load_grams(trooper, catalogue) / 1000, load_limit(trooper, catalogue) / 1000
        count = f"{len(person.trooper.gear)} of {campaign.tables.company.most_items} items"
        canvas.caption(f"{count}{DOT}{load:.1f} of {limit:g} kg", cut_top(room, 18, 4).topleft, room.width)
        if advice := unit_advice(trooper, catalogue):
            text_view(canvas, cut_bottom(room, 58, 4), "advice", "\n".join(advice), SMALL, theme.GOLD)
        carried = list(Counter(person.trooper.gear).items())
        for index, place in scroll_view(canvas, room, "carried", [54] * len(carried)):
            (item, count_of), place.height = carried[index], 50
            entry = catalogue.gear[item]
            stow = partial(self.session.change, partial(market.unequip, campaign, person, item))
            card(canvas, place, f"Stow {entry.title}", stow, False, "Click to put it in the stores.")
            title = f"{entry.title} ×{count_of}" if count_of > 1 else entry.title
            draw_row(canvas, place.inflate(-20, 0), ListItem(title, stat_summary(entry, campaign.rules)))

    def _draw_shop(self, canvas: Canvas, room: Rect) -> None:
        places = columns(cut_top(room, 30), *(len(tr(label)) + 3 for label in _SHELVES.values()), gap=4)
        for shelf, place in zip(_SHELVES, places, strict=True):
            canvas.button(
                place, tr(_SHELVES[shelf]), partial(self._open, shelf), selected=shelf == self.shelf, size=SMALL
            )
        if not (items := self.items):
            draw_placeholder(canvas, room, "Nothing. Salvage and stowed gear come to the stores.")
            return
        self.chosen = min(self.chosen, len(items) - 1)
        about = cut_bottom(room, 76)
        list_box(canvas, room, "items", list(map(self._row, items)), self.chosen, self.choose, self._equip)
        text_view(canvas, about, "about", self._about(items[self.chosen]), SMALL, theme.MUTED)

    def _row(self, item: str) -> ListItem:
        campaign, person, stored = self.campaign, self.session.person, self.company.stores.count(item)
        entry = campaign.catalogue.gear[item]
        note = stat_summary(entry, campaign.rules)
        if not people.can_use(campaign.catalogue, person.trooper.species, item):
            note = f"{person.name} cannot use it"
        elif isinstance(entry, Weapon | Explosive):
            note = f"{title_of(entry.skill)} {people.fielded(campaign, person).skills.get(entry.skill, 0)} · {note}"
        return ListItem(
            entry.title, note, f"{stored} in the stores" if stored else f"{market.price(campaign, item)} cr"
        )

    def _about(self, item: str) -> str:
        catalogue = self.campaign.catalogue
        replaced = (own for own in market.replaced_by(catalogue, self.session.person, item) if own != item)
        old = ", ".join(map(catalogue.title, replaced))
        entry, swap = catalogue.gear[item], f"It replaces: {old}. " if old else ""
        return f"{swap}{entry.description}\n{self._details.get(entry.title, '')}".strip()

    def _open(self, shelf: str) -> None:
        self.shelf, self.chosen = shelf, 0

    def _equip(self) -> None:
        item = self.items[self.chosen]
        self.session.change(partial(market.equip, self.campaign, self.session.person, item))
        self.chosen = self.items.index(item) if item in self.items else 0
