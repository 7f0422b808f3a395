"""The aftermath of a battle: casualties, experience, salvage, and what the enemy has suffered."""

from collections import Counter

from game.campaign import market
from game.campaign.field import FinalField
from game.campaign.forces import has_deputy
from game.campaign.people import modifiers
from game.campaign.scenarios import COMPANY, ENEMY
from game.campaign.spoils import Spoils
from game.campaign.state import Campaign, Condition, Debrief, Deed, Engagement, OwnedVehicle, Person, PersonResult
from game.content.schema.scenario import FIRST_VEHICLE, IDS_A_SIDE
from game.model.snapshots import Unit, Vehicle
from game.records import Record, battle_report
from game.tactics.goals import recorded_state

_OWN_VEHICLE = FIRST_VEHICLE + (COMPANY + 1) * IDS_A_SIDE


class Aftermath:
    """Reads the field as the battle left it, and changes the company to match. `debrief` collects what it did."""

    def __init__(self, campaign: Campaign, battle: Engagement, record: Record) -> None:
        self.campaign, self.company, self.battle, self.contract = campaign, campaign.company, battle, battle.contract
        holds = not self.contract.type or campaign.tables.contracts[self.contract.type].holds_field
        self.field = FinalField(record, holds)
        self.view, self.won = self.field.view, self.field.won
        self.brought = record.scenario.troopers(COMPANY)
        self.stats = {unit.id: unit for unit in battle_report(record).units}
        self.debrief = Debrief(contract=self.contract, day=self.company.day, threat=battle.threat, won=self.won)

    def apply(self) -> Debrief:
        company, numbers = self.company, self.campaign.tables.offers
        self.debrief.pay = self.contract.pay if self.won else self.contract.pay * numbers.advance // 100
        company.credits += self.debrief.pay
        people = {person.id: person for person in company.roster}
        team = {id: people.pop(person) for id, person in enumerate(self.battle.team, COMPANY * IDS_A_SIDE + 1)}
        conditions = {id: self._condition(person, self.view.units[id]) for id, person in team.items()}
        left_behind = {id for id in self.brought if not self._gear_comes_back(self.view.units[id], conditions.get(id))}
        spoils = Spoils(self.field, self.brought, left_behind)
        for id, person in team.items():
            if conditions[id] == "dead":
                company.stores += (spoils.recovered[id] & Counter(person.trooper.gear)).elements()
        self._salvage(spoils)
        for id, person in team.items():
            self._settle_person(person, self.view.units[id], conditions[id])
        for person in people.values():
            person.experience += self.campaign.bonus("training")
        self._settle_captives()
        self._settle_vehicle()
        self._settle_factions()
        return self.debrief

    def _condition(self, person: Person, unit: Unit) -> Condition:
        numbers, health = self.campaign.tables.wounds, unit.health
        if health.fate == "dead":
            return "dead"
        if unit.id in self.field.carried_out:
            return "carried"
        if unit.up or unit.departed:
            return "wounded" if _wounds_of(unit) else "well"
        roll, deaths = self.campaign.dice(f"fate {person.id}").between(1, 100), self.campaign.settings.deaths
        if self.won:
            return "dead" if not health.aided and roll <= numbers.dies_recovered * deaths // 100 else "fell"
        if roll <= numbers.dies_left * deaths // 100:
            return "dead"
        return "captured" if roll > 100 - numbers.captured_left else "fell"

    def _gear_comes_back(self, unit: Unit, condition: Condition | None) -> bool:
        return self.field.held or self.field.got_off(unit) or condition == "fell"

    def _settle_person(self, person: Person, unit: Unit, condition: Condition) -> None:
        company, stats, title = self.company, self.stats[unit.id], self.contract.title
        fallen = self.campaign.tables.wounds.fallen
        feats = self.field.feats[unit.id] + stats.deeds["aid"] + stats.deeds["task-done"]
        gained = 0 if condition == "dead" else self._experience(person, stats.downed, feats)
        person.experience += gained
        person.wounds = min(fallen, _wounds_of(unit)) if condition in ("well", "wounded") else fallen
        person.deeds.append(Deed(day=company.day, kind="fought", subject=title, felled=stats.downed, feats=feats))
        if condition == "dead":
            company.roster.remove(person)
            company.dead.append(person)
            person.deeds.append(Deed(day=company.day, kind="died", subject=title))
        elif condition == "captured":
            company.roster.remove(person)
            company.captives.append(person)
            person.captor, person.captured_on = self.contract.faction, company.day
        else:
            self._resupply(person, unit)
        if condition in ("fell", "carried", "captured"):
            person.deeds.append(Deed(day=company.day, kind=condition, subject=title))
        self._note(person, condition, gained, stats.downed)

    def _note(self, person: Person, condition: Condition, experience: int = 0, felled: int = 0) -> None:
        facts = {"id": person.id, "name": person.name, "species": person.trooper.species, "wounds": person.wounds}
        facts |= {"condition": condition, "experience": experience, "felled": felled}
        self.debrief.people.append(PersonResult.model_validate(facts))

    def _experience(self, person: Person, felled: int, feats: int) -> int:
        numbers, view = self.campaign.tables.experience, self.view
        optional = (key for key, goal in view.mission.goals.items() if goal.required is False)
        goals = sum(recorded_state(view, key, view.team_of(COMPANY)) == "met" for key in optional)
        gained = numbers.battle + (numbers.victory if self.won else 0) + goals * numbers.goal
        gained += felled * numbers.felled + feats * numbers.deed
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
        """The first of them was on the field, and may have died or got off it. A victory frees all who live."""
        company = self.company
        unit = next((self.view.units[id] for id, trooper in self.brought.items() if trooper.captive), None)
        for person in [captive for captive in company.captives if captive.id in self.battle.freeing]:
            present = unit if person.id == self.battle.freeing[0] else None
            died = present is not None and present.health.fate == "dead"
            if died or self.won or (present and self.field.got_off(present)):
                company.captives.remove(person)
                (company.dead if died else company.roster).append(person)
                person.captor, person.wounds = "", person.wounds // 2
                person.deeds.append(
                    Deed(day=company.day, kind="died" if died else "freed", subject=self.contract.title)
                )
                self._note(person, "dead" if died else "freed")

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
        first = ENEMY * IDS_A_SIDE + 1 + has_deputy(self.contract, self.battle.leaders)
        for id, (name, title) in enumerate(self.battle.leaders.items(), first):
            state, unit = self.company.factions[name], self.view.units.get(id)
            if unit and (unit.health.fate == "dead" or (self.won and not unit.awake and not unit.departed)):
                state.finished, self.debrief.leaders[name] = True, "finished"
                for person in self.company.roster:
                    if person.id in self.battle.team:
                        person.deeds.append(Deed(day=self.company.day, kind="leader", subject=title))
            else:
                state.escapes += 1
                self.debrief.leaders[name] = "escaped"
        setback = self.campaign.tables.contracts[self.contract.type].setback if self.contract.type else ""
        suffered = self.company.factions[self.contract.faction].setbacks
        if self.won and setback and setback not in suffered:
            suffered.append(setback)
            self.debrief.setback = setback

    def _salvage(self, spoils: Spoils) -> None:
        """All that the team has taken, and the dearest of what lies on the field as far as the contract allows."""
        campaign, company = self.campaign, self.company
        taken, found = ([(item, 0) for item in place.elements()] for place in (spoils.picked_up, spoils.on_field))
        for vehicle in self.view.vehicles.values():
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
