"""The aftermath of a battle: pay, casualties, experience, salvage, and what the enemy has suffered."""

from collections import Counter

from game.campaign.battles.field import FinalField
from game.campaign.battles.spoils import Spoils
from game.campaign.company import bonds, market, wounds
from game.campaign.company.people import modifiers
from game.campaign.enemy.missions import COMPANY, ENEMY
from game.campaign.offers import rare_item
from game.campaign.state import (
    Campaign,
    Condition,
    Debrief,
    Deed,
    DeedKind,
    Engagement,
    OwnedVehicle,
    Person,
    PersonResult,
)
from game.content.schema.scenario import FIRST_VEHICLE, IDS_A_SIDE
from game.model.snapshots import Unit, Vehicle
from game.model.view import View
from game.records import Record, battle_report
from game.tactics.dying import fallen_bleed_out, turns_to_live

_OWN_VEHICLE = FIRST_VEHICLE + (COMPANY + 1) * IDS_A_SIDE


def risks_of_the_fallen(campaign: Campaign, view: View, unit: Unit) -> tuple[int, int]:
    """The chances that one left on a lost field dies, and is captured. One who was stabilised does not die."""
    numbers, stable = campaign.tables.wounds, fallen_bleed_out(view) and turns_to_live(unit) is None
    dies = 0 if stable else min(100, numbers.dies_left * campaign.settings.deaths // 100)
    return dies, min(100 - dies, numbers.captured_left)


class Aftermath:
    """Reads the field as the battle left it, and changes the company to match. `debrief` collects what it did."""

    def __init__(self, campaign: Campaign, battle: Engagement, record: Record) -> None:
        self.campaign, self.company, self.battle, self.contract = campaign, campaign.company, battle, battle.contract
        holds = bool(self.contract.mission) or campaign.tables.contracts[self.contract.type].holds_field
        self.field = FinalField(record, holds)
        self.view, self.won = self.field.view, self.field.won
        self.brought = record.scenario.troopers(COMPANY)
        self.stats = {unit.id: unit for unit in battle_report(record).units}
        self.number = len(self.company.history)
        self.debrief = Debrief(contract=self.contract, day=self.company.day, threat=battle.threat, won=self.won)
        self.debrief.conceded, self.debrief.side_goals = self.field.conceded, self.field.side_goals

    def apply(self) -> Debrief:
        company = self.company
        people = {person.id: person for person in company.roster}
        team = {id: people.pop(person) for id, person in enumerate(self.battle.team, COMPANY * IDS_A_SIDE + 1)}
        conditions = {id: self._condition(person, self.view.units[id]) for id, person in team.items()}
        left_behind = {id for id in self.brought if not self._gear_comes_back(self.view.units[id], conditions.get(id))}
        spoils = Spoils(self.field, self.brought, left_behind)
        for id, person in team.items():
            if conditions[id] == "dead":
                company.stores += (spoils.recovered[id] & Counter(person.trooper.gear)).elements()
        self._salvage(spoils)
        self._reward()
        for id, person in team.items():
            self._settle_person(person, self.view.units[id], conditions[id])
        for person in people.values():
            person.experience += self.campaign.bonus("training") if self.field.share_done or self.won else 0
            person.away = max(0, person.away - 1)
        self._settle_captives()
        self._settle_bonds({id: person for id, person in team.items() if person in company.roster})
        self._settle_vehicle()
        self._settle_factions()
        return self.debrief

    def _deed(self, kind: DeedKind, **facts: object) -> Deed:
        return Deed.model_validate({"day": self.company.day, "kind": kind, "battle": self.number} | facts)

    def _reward(self) -> None:
        """A defeat pays for what was done in it. Each side goal yields a part and a rare item, win or lose."""
        campaign, contract, debrief = self.campaign, self.contract, self.debrief
        share = 1 if self.won else self.field.share_done * campaign.tables.offers.advance / 100
        debrief.pay, debrief.parts = int(contract.pay * share), contract.parts * self.won + debrief.side_goals
        dice = campaign.dice("loot")
        found = [rare_item(campaign, contract.faction, dice) for _ in range(debrief.side_goals)]
        loot = list(filter(None, [contract.loot if self.won else "", *found]))
        self.company.credits += debrief.pay
        self.company.factions[contract.faction].parts += debrief.parts
        self.company.stores += loot
        debrief.salvage += loot

    def _condition(self, person: Person, unit: Unit) -> Condition:
        roll = self.campaign.dice(f"fate {person.id}").between(1, 100)
        if unit.health.fate == "dead":
            return "dead"
        if unit.id in self.field.carried_out:
            return "carried"
        if unit.id in self.field.cut_off:
            return "captured" if roll <= self.campaign.tables.wounds.captured_conceding else "cut-off"
        if self.field.got_off(unit):
            return "wounded" if _wounds_of(unit) else "well"
        dies, captured = (0, 0) if self.won else risks_of_the_fallen(self.campaign, self.view, unit)
        return "dead" if roll <= dies else "captured" if roll <= dies + captured else "fell"

    def _gear_comes_back(self, unit: Unit, condition: Condition | None) -> bool:
        return self.field.held or self.field.got_off(unit) or condition in ("fell", "cut-off")

    def _settle_person(self, person: Person, unit: Unit, condition: Condition) -> None:
        company, stats, numbers = self.company, self.stats[unit.id], self.campaign.tables.wounds
        feats = self.field.feats[unit.id] + stats.deeds["aid"] + stats.deeds["task-done"]
        gained = 0 if condition == "dead" else self._experience(person, stats.downed, feats)
        person.experience += gained
        hurt = _wounds_of(unit) + (numbers.conceding if unit.id in self.field.cut_off else 0)
        walked = condition in ("well", "wounded") or unit.id in self.field.cut_off
        person.wounds = min(numbers.fallen, hurt) if walked else numbers.fallen
        person.deeds.append(self._deed("fought", felled=stats.downed, feats=feats))
        if condition in ("fell", "carried", "captured"):
            person.deeds.append(self._deed(condition))
        result = PersonResult(id=person.id, condition=condition, wounds=person.wounds, experience=gained)
        result.felled = stats.downed
        if condition == "dead":
            bonds.bury(self.campaign, person, self._deed("died"))
        elif condition == "captured":
            company.roster.remove(person)
            company.captives.append(person)
            person.captor, person.captured_on = self.contract.faction, company.day
        else:
            self._resupply(person, unit)
            result.scar = "" if walked else bonds.roll_scar(self.campaign, person)
        self.debrief.people.append(result)

    def _experience(self, person: Person, felled: int, feats: int) -> int:
        numbers = self.campaign.tables.experience
        gained = numbers.battle + numbers.victory if self.won else round(numbers.battle * self.field.share_done)
        gained += self.field.side_goals * numbers.goal + felled * numbers.felled + feats * numbers.deed
        return gained * max(0, 100 + sum(modifier.learning for modifier in modifiers(self.campaign, person))) // 100

    def _resupply(self, person: Person, unit: Unit) -> None:
        """Spent explosives are replaced from the stores, or bought while the money lasts. Ammunition is free."""
        company, gear = self.company, list(person.trooper.gear)
        spent = Counter(item for item in gear if item in self.campaign.catalogue.explosives)
        for item in (spent - Counter(dict(unit.kit.items))).elements():
            if item in company.stores:
                company.stores.remove(item)
            elif (cost := market.price(self.campaign, item)) <= company.credits:
                company.credits -= cost
                self.debrief.resupply += cost
            else:
                gear.remove(item)
        person.update(gear=tuple(gear))

    def _settle_captives(self) -> None:
        """A victory frees all who live, and a defeat those who got off the field."""
        units = {trooper.name: self.view.units[id] for id, trooper in self.brought.items() if trooper.captive}
        for person in [captive for captive in self.company.captives if captive.id in self.battle.freeing]:
            unit = units.get(person.name)
            if unit and unit.health.fate == "dead":
                bonds.bury(self.campaign, person, self._deed("died"))
                self.debrief.people.append(PersonResult(id=person.id, condition="dead"))
            elif self.won or (unit and self.field.got_off(unit)):
                wounds.release(self.campaign, person, self.number)
                self.debrief.people.append(PersonResult(id=person.id, condition="freed", wounds=person.wounds))

    def _settle_bonds(self, home: dict[int, Person]) -> None:
        pairs = self.field.saviours.items()
        saved = [(home[saviour], home[friend]) for friend, saviour in pairs if {friend, saviour} <= home.keys()]
        for saviour, friend in saved:
            saviour.deeds.append(self._deed("saved", other=friend.id))
        self.debrief.bonds = bonds.form_bonds(self.campaign, list(home.values()) if self.won else [], saved)

    def _damage_of(self, vehicle: Vehicle) -> int:
        full = self.campaign.catalogue.vehicles[vehicle.chassis.type].hull
        return min(99, max(100 - 100 * vehicle.hull.points // full, len(vehicle.hull.broken)))

    def _settle_vehicle(self) -> None:
        """It is lost if it is wrecked, or is in the enemy's hands after a defeat."""
        owned = next((each for each in self.company.vehicles if each.id == self.battle.vehicle), None)
        if owned and (vehicle := self.view.vehicles.get(_OWN_VEHICLE)):
            if vehicle.hull.points <= 0 or not (self.won or vehicle.chassis.side == COMPANY):
                self.company.vehicles.remove(owned)
                self.debrief.vehicle_lost = owned.type
            else:
                owned.damage = self._damage_of(vehicle)

    def _settle_factions(self) -> None:
        """A leader is finished who is killed, or is down on the field of a victory."""
        enemies = {unit.sheet.listed_name: unit for unit in self.field.enemies if unit.side == ENEMY}
        for name, title in self.battle.leaders.items():
            state, unit = self.company.factions[name], enemies.get(title)
            if unit and (unit.health.fate == "dead" or (self.won and not unit.up and not unit.departed)):
                state.finished, self.debrief.leaders[name] = True, "finished"
                for person in self.company.roster:
                    if person.id in self.battle.team:
                        person.deeds.append(self._deed("leader", subject=name))
            else:
                state.escapes += 1
                self.debrief.leaders[name] = "escaped"
        setback = self.campaign.tables.contracts[self.contract.type].setback if self.contract.type else ""
        suffered = self.company.factions[self.contract.faction].setbacks
        if self.won and setback and setback not in suffered:
            suffered.append(setback)
            self.debrief.setback = setback

    def _salvage(self, spoils: Spoils) -> None:
        """All that the team has taken, and the dearest of what lies on the field as far as the contract allows.

        The vehicles of a written mission are part of its story, and stay in it.
        """
        campaign, company = self.campaign, self.company
        taken, found = ([(item, 0) for item in place.elements()] for place in (spoils.picked_up, spoils.on_field))
        for vehicle in () if self.contract.mission else self.view.vehicles.values():
            if vehicle.hull.points <= 0 or (vehicle.id == _OWN_VEHICLE and self.battle.vehicle is not None):
                continue
            if self.field.seized(vehicle):
                taken.append((vehicle.chassis.type, self._damage_of(vehicle)))
            elif self.field.held and not any(unit.up for unit in self.view.crew(vehicle.id)):
                found.append((vehicle.chassis.type, self._damage_of(vehicle)))
        found.sort(key=lambda pair: (-market.price(campaign, pair[0]), pair))
        for name, damage in taken + found[: self.contract.salvage + campaign.bonus("salvage")]:
            self.debrief.salvage.append(name)
            if name in campaign.catalogue.vehicles:
                company.vehicles.append(OwnedVehicle(id=company.new_id(), type=name, damage=damage))
            else:
                company.stores.append(name)


def _wounds_of(unit: Unit) -> int:
    """In percent. Under a rulebook with two pools of health, that of the worse."""
    health = unit.health
    pools = ((health.points, health.full), (health.body, health.full_body))
    return max(min(99, max(0, 100 * (full - left) // full)) for left, full in pools if full)
