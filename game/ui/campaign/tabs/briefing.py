"""The briefing tab: the chosen contract's ground, enemy and terms, and the team that is picked for it."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.campaign import run
from game.campaign.battles.scenarios import build_scenario
from game.campaign.company import bonds, wounds
from game.campaign.enemy.missions import COMPANY, ENEMY
from game.campaign.outfitting import Swap, outfit
from game.campaign.state import Person
from game.content.errors import ContentError
from game.content.schema.catalogue import Trooper
from game.content.schema.scenario import Scenario
from game.language import mark, proper, tr, trn
from game.ui import theme
from game.ui.board.picture import map_picture
from game.ui.campaign.battle import Mode, open_battle
from game.ui.campaign.plans import Plan
from game.ui.campaign.session import Session
from game.ui.campaign.tabs.ship import rest_button
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.widgets import (
    card,
    draw_face,
    draw_figures,
    draw_heading,
    draw_note,
    draw_person,
    draw_threat,
    faction_colour,
    threat_tip,
)
from game.ui.campaign.words.contracts import aim_of, contract_text, ground_text, terms_of
from game.ui.campaign.words.labels import contract_title, credits_text, dotted, faction_name, paragraphs
from game.ui.campaign.words.people import away_text, person_tip, role_text, talents_text
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.page import PageButton, section
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.menus.thumbnails import CachedPicture, draw_vehicle
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.forms import check_mark, choice
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view, text_view
from game.words.log.talents import introduction


class BriefingTab(Tab):
    hint = mark("The fittest are picked. Click on someone to change that.")

    def __init__(self, session: Session, show_tab: Callable[[str], object]) -> None:
        super().__init__(session, show_tab)
        self._maps: dict[int, Scenario | ContentError] = {}
        self._pictures: dict[int, CachedPicture] = {}

    def commands(self) -> Sequence[PageButton]:
        ready, empty = bool(self.session.plan.team), tr("Pick at least one person.")
        outfit = tr("Gives the team the best gear from the stores and the shop. It asks first.")
        return [
            rest_button(self),
            PageButton(tr("Outfit the team"), self._offer_outfit if ready else None, tip=outfit if ready else empty),
            PageButton(tr("Leave to the bot"), self._offer_bot if ready else None, tip="" if ready else empty),
            PageButton(
                tr("Set out"), partial(self._set_out, "command") if ready else None, "primary", "" if ready else empty
            ),
        ]

    def draw(self, canvas: Canvas, body: Rect) -> None:
        plan, team = self.session.plan, cut_right(body, max(330, body.width * 31 // 100))
        self._draw_contract(canvas, section(canvas, body), plan)
        self._draw_team(canvas, section(canvas, team), plan)

    def _draw_contract(self, canvas: Canvas, room: Rect, plan: Plan) -> None:
        campaign, contract = self.campaign, plan.contract
        head = cut_top(room, 26, 6)
        where = dotted([faction_name(campaign, contract.faction), ground_text(campaign, contract)])
        used = canvas.text(where, head.midright, SMALL, faction_colour(campaign, contract.faction), anchor="midright")
        head.width -= used.width + 8
        draw_heading(canvas, head, contract_title(campaign, contract))
        draw_figures(canvas, cut_bottom(room, 46), terms_of(campaign, contract))
        self._draw_enemy(canvas, cut_bottom(room, 44), plan)
        if isinstance(scenario := self._map(plan), ContentError):
            text_view(canvas, room, "faults", str(scenario), SMALL, theme.BAD)
            return
        field, words = scenario.field, cut_right(room, room.width * 31 // 100, 12)
        goals = [goal for goal in field.goals if goal.side in (None, COMPANY)]
        lines = [tr("Side goal: {goal}", goal=tr(g.title)) if g.required is False else tr(g.title) for g in goals]
        lines.append(trn("At most {count} turn", "At most {count} turns", field.turn_limit))
        height = min(words.height // 2, canvas.height_of("\n".join(lines), words.width - 12, 14))
        text_view(canvas, cut_top(words, height), "goals", "\n".join(lines), 14, theme.GOLD)
        told = [contract_text(campaign, contract), "\n".join(aim_of(campaign, contract)), tr(field.briefing)]
        text_view(canvas, words, "contract", paragraphs(told), 14)
        picture = self._pictures.setdefault(contract.seed, CachedPicture())
        picture.draw(canvas, room, contract.seed, partial(map_picture, scenario, starts_of=[COMPANY]))

    def _map(self, plan: Plan) -> Scenario | ContentError:
        """With the enemy and the captives in it, so that the goals name them. A rest may change either."""
        campaign, contract, anyone = self.campaign, plan.contract, self.company.roster[: plan.contract.size]
        captives = run.captives_in(campaign, contract)
        key = hash((contract.seed, *(unit.name for unit in plan.force.units), *(person.name for person in captives)))
        if key not in self._maps:
            self._pictures.pop(contract.seed, None)
            try:
                self._maps[key] = build_scenario(campaign, contract, plan.force, anyone, captives=captives)
            except ContentError as error:
                self._maps[key] = error
        return self._maps[key]

    def _draw_enemy(self, canvas: Canvas, row: Rect, plan: Plan) -> None:
        catalogue, force, label = self.campaign.catalogue, plan.force, cut_left(row, 110, 0)
        canvas.tip(label.copy(), tr(self.campaign.tables.factions[plan.contract.faction].description))
        count = trn("{count} enemy", "{count} enemies", len(force.units))
        canvas.caption(count, cut_top(label, 22, 0).move(0, 4).topleft, label.width)
        draw_note(canvas, label, *((tr("With a leader"), theme.GOLD) if force.leaders else (tr("In all"), theme.MUTED)))
        size = min(row.height, row.width // (len(force.units) + len(force.vehicles)) - 3)
        for unit in force.units:
            draw_face(canvas, place := cut_left(row, size, 3), catalogue, unit, side=ENEMY)
            canvas.tip(place, self._enemy_tip(unit))
        for name in force.vehicles:
            draw_vehicle(canvas, place := cut_left(row, size, 3), catalogue.vehicles[name])
            canvas.tip(place, tr(catalogue.title(name)))

    def _enemy_tip(self, unit: Trooper) -> str:
        catalogue = self.campaign.catalogue
        who = introduction(catalogue.specialists[unit.kind]) if unit.kind else proper(unit.name)
        return f"{who}\n{item_list_text(unit.gear, catalogue)}".strip()

    def _draw_team(self, canvas: Canvas, room: Rect, plan: Plan) -> None:
        caption = tr("Threat to this team of {count}/{most}", count=len(plan.team), most=plan.contract.size)
        canvas.caption(caption, cut_top(room, 16, 0).topleft, room.width)
        meter = cut_top(room, 28, 0)
        if plan.team:
            draw_threat(canvas, meter, plan.threat.step, HEADING)
            canvas.tip(meter, threat_tip(self.campaign, plan.threat))
            chance = self.campaign.tables.enemy.chances[plan.threat.step - 1]
            draw_note(canvas, cut_top(room, 18, 6), tr("Good play wins about {percent}% of these.", percent=chance))
        else:
            draw_note(canvas, meter.union(cut_top(room, 18, 6)), tr("Click on those who are to go."))
        if usable := run.usable_vehicles(self.campaign, plan.contract):
            options: dict[int | None, str] = {None: tr("On foot")}
            options |= {each.id: tr(self.campaign.catalogue.title(each.type)) for each in usable}
            chosen = plan.vehicle.id if plan.vehicle else None
            choice(canvas, cut_bottom(room, 30, 6), "vehicle", options, chosen, self._pick_vehicle)
        roster = self.company.roster
        height = max(40, min(58, room.height // len(roster)))
        for index, row in scroll_view(canvas, room, "team", [height] * len(roster)):
            row.height -= 3
            self._draw_member(canvas, row, plan, roster[index])

    def _draw_member(self, canvas: Canvas, row: Rect, plan: Plan, person: Person) -> None:
        campaign, going, hurt = self.campaign, person in plan.team, plan.hurt[person.id]
        gear = cut_right(row, max(46, canvas.width_of(tr("Gear"), 12) + 22), 3)
        toggle = partial(self._toggle, person)
        card(canvas, row, person.shown_name, toggle, going, person_tip(campaign, person), f"pick {person.id}")
        canvas.button(gear, tr("Gear"), partial(self._outfit, person), look="quiet", size=12, name=f"gear {person.id}")
        inside = row.inflate(-10, -6)
        draw_person(canvas, cut_left(inside, inside.height, 8), campaign, person)
        tick = cut_right(inside, 20, 2)
        if going:
            check_mark(canvas, tick.center)
        top, bottom = (Rect(inside.left, inside.centery + y, inside.width, 16) for y in (-16, 1))
        if partner := bonds.partner_of(campaign, person):
            place = cut_right(top, 28, 2).move(0, 8).inflate(0, 12)
            draw_face(canvas, place, campaign.catalogue, partner.trooper, grey=not (going and partner in plan.team))
            bottom.width = top.width
        draw_heading(canvas, top, person.shown_name, theme.TEXT if going else theme.MUTED, BODY - 1)
        if person not in wounds.present(campaign):
            draw_note(canvas, bottom, away_text(person), theme.BAD)
        elif hurt >= campaign.tables.wounds.unfit:
            draw_note(canvas, bottom, tr("Unfit on arrival"), theme.BAD)
        elif hurt:
            draw_note(canvas, bottom, tr("{percent}% hurt on arrival", percent=hurt), theme.GOLD)
        else:
            words = dotted([tr(campaign.tables.roles[person.role].title), talents_text(campaign, person)])
            fits = canvas.width_of(words, SMALL) <= bottom.width
            draw_note(canvas, bottom, words if fits else role_text(campaign, person))

    def _toggle(self, person: Person) -> None:
        """With a full team, the newcomer replaces the one who was picked longest ago, or else the weakest."""
        plan, picked = self.session.plan, self.session.picked
        going = [each.id for each in reversed(plan.team)]
        team = [id for id in picked.get(plan.contract.seed, going) if id in going]
        if person.id in team:
            team.remove(person.id)
        elif person in wounds.fit_for(self.campaign, plan.contract):
            team = [*team, person.id][-plan.contract.size :]
        else:
            self.app.toast(tr("{name} will not be fit to go.", name=person.shown_name), bad=True)
            return
        picked[plan.contract.seed] = team
        self.session.revision += 1

    def _pick_vehicle(self, id: int | None) -> None:
        self.company.vehicle = id
        self.session.save()

    def _outfit(self, person: Person) -> None:
        self.session.select(person)
        self.show_tab("armoury")

    def _offer_outfit(self) -> None:
        """Tries it on a copy of the company, so that the player sees the bill first."""
        campaign = self.campaign
        trial = campaign.model_copy(update={"company": campaign.company.model_copy(deep=True)})
        team = (trial.company.person(person.id) for person in self.session.plan.team)
        lines = [self._swap_text(person, swap) for person in team for swap in outfit(trial, person)]
        if not lines:
            self.app.toast(tr("Nothing better is in the stores, or on sale for what the company has."))
            return
        accept = partial(self.session.change, partial(setattr, campaign, "company", trial.company))
        bill = tr("Pay {price}", price=credits_text(self.company.credits - trial.company.credits))
        self.app.confirm(tr("Outfit the team?"), paragraphs(lines), bill, accept)

    def _swap_text(self, person: Person, swap: Swap) -> str:
        catalogue = self.campaign.catalogue
        if swap.replaced:
            sentence = mark("{name}: {item} ({source}) in place of {old}, for {percent}% more fighting value.")
        elif swap.gain > 0:
            sentence = mark("{name}: {item} ({source}), for {percent}% more fighting value.")
        else:
            sentence = mark("{name}: {item} ({source}), which the role calls for.")
        source = credits_text(swap.price) if swap.price else tr("from the stores")
        names = {"item": tr(catalogue.title(swap.item)), "old": item_list_text(swap.replaced, catalogue)}
        return tr(sentence, name=person.shown_name, source=source, percent=swap.gain, **names)

    def _offer_bot(self) -> None:
        answers = [
            DialogButton(tr("Cancel")),
            DialogButton(tr("Watch"), partial(self._set_out, "watch")),
            DialogButton(tr("Just the result"), partial(self._set_out, "resolve"), "primary"),
        ]
        words = tr("It fights by the same rules and dice, and its dead stay dead. You can take command at any moment.")
        self.app.push(Dialog(self.app, tr("Leave it to the bot?"), words, answers))

    def _set_out(self, mode: Mode) -> None:
        plan = self.session.plan
        if self.session.change(partial(run.set_out, self.campaign, plan.contract, plan.team, plan.vehicle)):
            open_battle(self.session, mode)
