"""The contracts tab: the offers, the chosen one's ground and terms, and the team that is picked for it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.campaign import forces, run, scenarios, steward, wounds
from game.campaign.state import Contract, OwnedVehicle, Person
from game.content.errors import ContentError
from game.content.schema.scenario import Scenario
from game.ui import theme
from game.ui.board.picture import map_picture
from game.ui.campaign.battle import Mode, open_battle
from game.ui.campaign.session import Session
from game.ui.campaign.ship import rest_button
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import DOT, contract_text, counted, ground_text, person_tip, role_text, terms_of, wounds_text
from game.ui.campaign.widgets import card, draw_face, draw_figures, draw_heading, draw_note, draw_person, draw_threat
from game.ui.dialog import Dialog, DialogButton
from game.ui.menus.page import PageButton, section
from game.ui.menus.squads.squad_list import item_list_text
from game.ui.menus.thumbnails import CachedPicture, draw_vehicle
from game.ui.widgets.canvas import BODY, HEADING, SMALL, Canvas
from game.ui.widgets.forms import check_mark, choice
from game.ui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widgets.lists import scroll_view, text_view


class Plan(NamedTuple):
    """An offer, with the team that would go and what it would face."""

    contract: Contract
    team: list[Person]
    vehicle: OwnedVehicle | None
    force: forces.Force
    threat: forces.Threat
    hurt: dict[int, int]
    """Everyone's wounds on arrival."""


class ContractsTab(Tab):
    hint = "Taking one contract lets the others lapse."

    def __init__(self, session: Session, show_tab: Callable[[str], object]) -> None:
        super().__init__(session, show_tab)
        self._picked: dict[int, list[int]] = {}
        """By the contract's seed, the teams that the player has changed."""
        self._plans: tuple[int, list[Plan]] = (-1, [])
        self._maps: dict[int, Scenario | ContentError] = {}
        self._pictures: dict[int, CachedPicture] = {}

    @property
    def plans(self) -> list[Plan]:
        if self._plans[0] != self.session.revision:
            self._plans = self.session.revision, [self._plan(contract) for contract in self.company.offers]
        return self._plans[1]

    @property
    def plan(self) -> Plan:
        self.chosen = min(self.chosen, len(self.plans) - 1)
        return self.plans[self.chosen]

    def _plan(self, contract: Contract) -> Plan:
        campaign, company = self.campaign, self.company
        if (picked := self._picked.get(contract.seed)) is None:
            team = run.best_team(campaign, contract, company.team)
        else:
            team = [person for person in wounds.fit_for(campaign, contract) if person.id in picked]
        vehicle = next((each for each in run.usable_vehicles(campaign, contract) if each.id == company.vehicle), None)
        hurt = wounds.wounds_after(campaign, wounds.travel_days(campaign, contract))
        threat = forces.threat_of(campaign, contract, team, vehicle)
        return Plan(contract, team, vehicle, forces.enemy_force(campaign, contract), threat, hurt)

    def commands(self) -> Sequence[PageButton]:
        ready, empty = bool(self.plan.team), "Pick at least one person."
        outfit = "Gives the team the best gear for their roles, from the stores and the shop. It asks first."
        return [
            rest_button(self),
            *self._hospital_buttons(),
            PageButton("Outfit the team", self._offer_outfit if ready else None, tip=outfit if ready else empty),
            PageButton("Leave to the bot", self._offer_bot if ready else None, tip="" if ready else empty),
            PageButton(
                "Set out", partial(self._set_out, "command") if ready else None, "primary", "" if ready else empty
            ),
        ]

    def _hospital_buttons(self) -> list[PageButton]:
        """For those of the team who would still be hurt on arrival."""
        campaign, plan = self.campaign, self.plan
        patients = [person for person in plan.team if plan.hurt[person.id]]

        def treat() -> None:
            for person in patients:
                wounds.treat(campaign, person)

        price = sum(wounds.hospital_price(campaign, person) for person in patients)
        tip = f"Mends {', '.join(person.name for person in patients)} at once."
        return [self.purchase("Hospital", price, treat, tip=tip)] if patients else []

    def draw(self, canvas: Canvas, body: Rect) -> None:
        plan = self.plan
        self._draw_offers(canvas, cut_left(body, max(250, body.width * 22 // 100)))
        team = cut_right(body, max(310, body.width * 29 // 100))
        self._draw_contract(canvas, section(canvas, body), plan)
        self._draw_team(canvas, section(canvas, team), plan)

    def _draw_offers(self, canvas: Canvas, room: Rect) -> None:
        campaign, height = self.campaign, max(104, min(132, room.height // len(self.plans)))
        for index, row in scroll_view(canvas, room, "offers", [height] * len(self.plans)):
            contract, _, _, _, threat, _ = self.plans[index]
            place, faction = cut_top(row, height - 8), campaign.tables.factions[contract.faction]
            card(
                canvas, place, contract.title, partial(self.choose, index), index == self.chosen, name=f"offer {index}"
            )
            inside = place.inflate(-24, -18)
            draw_heading(
                canvas, cut_top(inside, 22, 0), contract.title, theme.TEXT if contract.type else theme.GOLD, 16
            )
            draw_threat(canvas, cut_bottom(inside, 20, 0), threat.step)
            draw_note(canvas, cut_top(inside, inside.height // 2, 0), faction.title, theme.side_colour(scenarios.ENEMY))
            days = counted(wounds.travel_days(campaign, contract), "day")
            draw_note(canvas, inside, DOT.join([f"{contract.pay} cr", f"team of {contract.size}", days]))

    def _draw_contract(self, canvas: Canvas, room: Rect, plan: Plan) -> None:
        campaign, contract = self.campaign, plan.contract
        head = cut_top(room, 26, 2)
        ground = canvas.text(ground_text(campaign, contract), head.midright, SMALL, theme.MUTED, anchor="midright")
        head.width -= ground.width + 8
        draw_heading(canvas, head, contract.title)
        text_view(canvas, cut_top(room, 42, 4), "contract", contract_text(campaign, contract), 14)
        draw_figures(canvas, cut_bottom(room, 46), terms_of(campaign, contract))
        self._draw_enemy(canvas, cut_bottom(room, 40), plan)
        if isinstance(scenario := self._map(plan), ContentError):
            text_view(canvas, room, "faults", str(scenario), SMALL, theme.BAD)
            return
        field, row = scenario.field, cut_bottom(room, 18, 6)
        goals = [goal.title for goal in field.goals if goal.side in (None, scenarios.COMPANY)]
        words = DOT.join([*goals, f"at most {field.turn_limit} turns"])
        draw_note(canvas, row, words, theme.GOLD)
        canvas.tip(row, words)
        picture = self._pictures.setdefault(contract.seed, CachedPicture())
        picture.draw(canvas, room, contract.title, partial(map_picture, scenario, starts_of=[scenarios.COMPANY]))

    def _map(self, plan: Plan) -> Scenario | ContentError:
        """With the enemy in it, so that the goals name its leader."""
        contract, anyone = plan.contract, self.company.roster[: plan.contract.size]
        if contract.seed not in self._maps:
            try:
                self._maps[contract.seed] = scenarios.build_scenario(self.campaign, contract, plan.force, anyone)
            except ContentError as error:
                self._maps[contract.seed] = error
        return self._maps[contract.seed]

    def _draw_enemy(self, canvas: Canvas, row: Rect, plan: Plan) -> None:
        catalogue, force, faction = (
            self.campaign.catalogue,
            plan.force,
            self.campaign.tables.factions[plan.contract.faction],
        )
        label = cut_left(row, 104, 0)
        canvas.tip(label.copy(), faction.description)
        canvas.caption(counted(len(force.units), "enemy", "enemies"), cut_top(label, 20, 0).move(0, 2).topleft)
        draw_note(
            canvas, label, "with a leader" if force.leaders else "in all", theme.GOLD if force.leaders else theme.MUTED
        )
        size = min(row.height, row.width // (len(force.units) + len(force.vehicles)) - 3)
        for unit in force.units:
            place = cut_left(row, size, 3)
            draw_face(canvas, place, catalogue, unit.species, unit.name, side=scenarios.ENEMY)
            canvas.tip(place, f"{unit.name}\n{item_list_text(unit.gear, catalogue)}".strip())
        for name in force.vehicles:
            draw_vehicle(canvas, place := cut_left(row, size, 3), catalogue.vehicles[name])
            canvas.tip(place, catalogue.title(name))

    def _draw_team(self, canvas: Canvas, room: Rect, plan: Plan) -> None:
        canvas.caption(f"Threat to this team of {len(plan.team)}/{plan.contract.size}", cut_top(room, 16, 0).topleft)
        meter = cut_top(room, 30, 6)
        if plan.team:
            draw_threat(canvas, meter, plan.threat.step, HEADING)
            canvas.tip(
                meter, f"The enemy has {plan.threat.percent}% of this team's strength, counting wounds and the goal."
            )
        else:
            draw_note(canvas, meter, "Click on those who are to go.")
        if usable := run.usable_vehicles(self.campaign, plan.contract):
            options: dict[int | None, str] = {None: "On foot"}
            options |= {each.id: self.campaign.catalogue.title(each.type) for each in usable}
            choice(
                canvas,
                cut_bottom(room, 30, 6),
                "vehicle",
                options,
                self.company.vehicle if plan.vehicle else None,
                self._pick_vehicle,
            )
        roster = self.company.roster
        height = max(40, min(54, room.height // len(roster)))
        for index, row in scroll_view(canvas, room, "team", [height] * len(roster)):
            row.height -= 3
            self._draw_member(canvas, row, plan, roster[index])

    def _draw_member(self, canvas: Canvas, row: Rect, plan: Plan, person: Person) -> None:
        campaign, going, hurt = self.campaign, person in plan.team, plan.hurt[person.id]
        gear = cut_right(row, 46, 3)
        card(
            canvas,
            row,
            person.name,
            partial(self._toggle, person),
            going,
            person_tip(campaign, person),
            f"Pick {person.id}",
        )
        canvas.button(gear, "Gear", partial(self._outfit, person), look="quiet", size=12, name=f"gear {person.id}")
        inside = row.inflate(-10, -6)
        draw_person(canvas, cut_left(inside, inside.height, 8), campaign, person)
        mark = cut_right(inside, 20, 2)
        if going:
            check_mark(canvas, mark.center)
        top, bottom = (Rect(inside.left, inside.centery + y, inside.width, 16) for y in (-16, 1))
        draw_heading(canvas, top, person.name, theme.TEXT if going else theme.MUTED, BODY - 1)
        if hurt:
            colour = theme.GOLD if person in wounds.fit_for(campaign, plan.contract) else theme.BAD
            draw_note(canvas, bottom, f"{wounds_text(campaign, hurt)} on arrival", colour)
        else:
            draw_note(canvas, bottom, role_text(campaign, person))

    def _toggle(self, person: Person) -> None:
        """With a full team, the newcomer replaces the one who was picked longest ago, or else the weakest."""
        plan = self.plan
        going = [each.id for each in reversed(plan.team)]
        team = [id for id in self._picked.get(plan.contract.seed, going) if id in going]
        if person.id in team:
            team.remove(person.id)
        elif person in wounds.fit_for(self.campaign, plan.contract):
            team = [*team, person.id][-plan.contract.size :]
        else:
            self.app.toast(f"{person.name} will not be fit to go. The hospital mends at once.", bad=True)
            return
        self._picked[plan.contract.seed] = self.company.team = team
        self.session.save()

    def _pick_vehicle(self, id: int | None) -> None:
        self.company.vehicle = id
        self.session.save()

    def _outfit(self, person: Person) -> None:
        self.session.select(person)
        self.show_tab("armoury")

    def _offer_outfit(self) -> None:
        """Tries it on a copy of the company, so that the player sees the bill first."""
        campaign, ids = self.campaign, [person.id for person in self.plan.team]
        trial = campaign.model_copy(update={"company": campaign.company.model_copy(deep=True)})
        lines = []
        for person in (person for person in trial.company.roster if person.id in ids):
            before = Counter(person.trooper.gear)
            steward.outfit(trial, person)
            if new := list((Counter(person.trooper.gear) - before).elements()):
                old = item_list_text(list((before - Counter(person.trooper.gear)).elements()), campaign.catalogue)
                swap = f", in place of {old}" if old else ""
                lines.append(f"{person.name}: {item_list_text(new, campaign.catalogue)}{swap}")
        if not lines:
            self.app.toast("Nothing better is in the stores, or on sale for what the company has.")
            return
        accept = partial(self.session.change, partial(setattr, campaign, "company", trial.company))
        self.app.confirm(
            "Outfit the team?", "\n".join(lines), f"Pay {self.company.credits - trial.company.credits} cr", accept
        )

    def _offer_bot(self) -> None:
        answers = [
            DialogButton("Cancel"),
            DialogButton("Watch", partial(self._set_out, "watch")),
            DialogButton("Just the result", partial(self._set_out, "resolve"), "primary"),
        ]
        words = "It fights by the same rules and dice, and its dead stay dead. You can take command at any moment."
        self.app.push(Dialog(self.app, "Leave it to the bot?", words, answers))

    def _set_out(self, mode: Mode) -> None:
        plan = self.plan
        if self.session.change(partial(run.set_out, self.campaign, plan.contract, plan.team, plan.vehicle)):
            open_battle(self.session, mode)
