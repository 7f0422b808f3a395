"""The armoury tab: one person's gear, beside the stores and the shop."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial

from pygame import Rect

from game.campaign.company import market, people
from game.campaign.outfitting import gain_from
from game.campaign.shop import best_user
from game.campaign.state import Person
from game.content.checks.advice import load_grams, load_limit, unit_advice
from game.content.schema.gear import Explosive, Weapon
from game.language import mark, number, tr
from game.ui import theme
from game.ui.campaign.tabs.roster import LIST_WIDTH
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import card, draw_heading, draw_person, roster_list
from game.ui.campaign.words.labels import credits_text, dotted, score_name, signed
from game.ui.menus.page import PageButton, draw_placeholder, section
from game.ui.menus.squads.gear_stats import stat_details, stat_summary
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.widgets.canvas import SMALL, Canvas
from game.ui.widgets.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.widgets.lists import ListItem, draw_row, list_box, scroll_view, text_view


class ArmouryTab(Tab):
    hint = mark("Click what is carried to stow it. The shop changes after each battle.")
    shopping = True
    _users: tuple[int, dict[str, tuple[Person, int] | None]] = -1, {}

    @cached_property
    def _details(self) -> dict[str, str]:
        return stat_details(self.campaign.catalogue, self.campaign.rules)

    @property
    def items(self) -> list[str]:
        return market.on_sale(self.campaign) if self.shopping else sorted(set(self.company.stores))

    @property
    def _best_users(self) -> dict[str, tuple[Person, int] | None]:
        if self._users[0] != self.session.revision:
            goods = {*market.on_sale(self.campaign), *self.company.stores}
            self._users = self.session.revision, {item: best_user(self.campaign, item) for item in goods}
        return self._users[1]

    def commands(self) -> Sequence[PageButton]:
        if not (items := self.items):
            return ()
        campaign, item = self.campaign, items[self.chosen]
        if item not in self.company.stores:
            equip = partial(market.equip, campaign, self.session.person, item)
            return [self.purchase(tr("Buy and equip"), market.price(campaign, item), equip)._replace(look="primary")]
        sell = partial(self.session.change, partial(market.sell, campaign, item))
        return [
            PageButton(tr("Sell: {price}", price=credits_text(market.resale(campaign, item))), sell),
            PageButton(tr("Equip"), self._equip, "primary"),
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
        draw_heading(canvas, cut_top(head, 26, 0), person.shown_name)
        skills = sorted(trooper.skills.items(), key=lambda pair: -pair[1])
        canvas.paragraph(", ".join(f"{score_name(name)} {level}" for name, level in skills), head, SMALL, theme.MUTED)
        load, limit = (number(grams(trooper, catalogue) / 1000, 1) for grams in (load_grams, load_limit))
        count = tr("{count} of {most} items", count=len(person.trooper.gear), most=campaign.tables.company.most_items)
        weight = tr("{load} of {limit} kg", load=load, limit=limit)
        canvas.caption(dotted([count, weight]), cut_top(room, 18, 4).topleft, room.width)
        if advice := unit_advice(trooper, catalogue):
            text_view(canvas, cut_bottom(room, 58, 4), "advice", "\n".join(advice), SMALL, theme.GOLD)
        carried = list(Counter(person.trooper.gear).items())
        for index, place in scroll_view(canvas, room, "carried", [54] * len(carried), about=person.id):
            (item, count_of), place.height = carried[index], 50
            entry, stow = (
                catalogue.gear[item],
                partial(self.session.change, partial(market.unequip, campaign, person, item)),
            )
            card(canvas, place, tr(entry.title), stow, False, tr("Click to put it in the stores."), f"stow {item}")
            title = item_list_text([item] * count_of, catalogue)
            draw_row(canvas, place.inflate(-20, 0), ListItem(title, stat_summary(entry, campaign.rules)))

    def _draw_shop(self, canvas: Canvas, room: Rect) -> None:
        shop, stores = columns(cut_top(room, 30), 1, 1, gap=4)
        canvas.button(shop, tr("Shop"), partial(self._open, True), selected=self.shopping, size=SMALL, name="shop")
        label = tr("Stores ({count})", count=len(self.company.stores))
        canvas.button(stores, label, partial(self._open, False), selected=not self.shopping, size=SMALL, name="stores")
        if not (items := self.items):
            draw_placeholder(canvas, room, tr("Nothing. Salvage, rare gear and stowed gear come to the stores."))
            return
        self.chosen = min(self.chosen, len(items) - 1)
        about = cut_bottom(room, 76)
        list_box(canvas, room, "items", list(map(self._row, items)), self.chosen, self.choose, self._equip)
        text_view(canvas, about, "about", self._about(items[self.chosen]), SMALL, theme.MUTED)

    def _row(self, item: str) -> ListItem:
        campaign, person, stored = self.campaign, self.session.person, self.company.stores.count(item)
        entry = campaign.catalogue.gear[item]
        aside = tr("{count} in the stores", count=stored) if stored else credits_text(market.price(campaign, item))
        if not people.can_use(campaign.catalogue, person.trooper.species, item):
            return ListItem(tr(entry.title), tr("{name} cannot use such a weapon.", name=person.shown_name), aside)
        harmless = isinstance(entry, Explosive) and not entry.under(campaign.rules).harms
        described = entry.description and (harmless or item in campaign.catalogue.tools)
        facts = [tr(entry.description) if described else stat_summary(entry, campaign.rules)]
        if isinstance(entry, Weapon | Explosive):
            level = people.fielded(campaign, person).skills.get(entry.skill, 0)
            facts.append(tr("Skill: {skill} {level}", skill=score_name(entry.skill), level=level))
        if market.slot_of(campaign.catalogue, item) in ("ranged", "suit", "screen") and item not in person.trooper.gear:
            facts.insert(0, tr("Fighting value {change}%", change=signed(gain_from(campaign, person, item))))
        if (best := self._best_users.get(item)) and best[0] is not person:
            aside = dotted([tr("Suits {name}: {change}%", name=best[0].shown_name, change=signed(best[1])), aside])
        return ListItem(tr(entry.title), " · ".join(facts), aside)

    def _about(self, item: str) -> str:
        catalogue, entry = self.campaign.catalogue, self.campaign.catalogue.gear[item]
        old = [own for own in market.replaced_by(catalogue, self.session.person, item) if own != item]
        swap = tr("It replaces: {items}.", items=item_list_text(old, catalogue)) if old else ""
        return f"{swap} {tr(entry.description)}\n{self._details.get(entry.title, '')}".strip()

    def _open(self, shopping: bool) -> None:
        self.shopping, self.chosen = shopping, 0

    def _equip(self) -> None:
        item = self.items[self.chosen]
        self.session.change(partial(market.equip, self.campaign, self.session.person, item))
        self.chosen = self.items.index(item) if item in self.items else 0
