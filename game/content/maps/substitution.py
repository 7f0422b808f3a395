"""Squad substitution: another squad takes a side's place, and the mission keeps what it depends on."""

from game.content.io.names import canonical
from game.content.schema.catalogue import Squad, Trooper
from game.content.schema.scenario import Scenario
from game.content.schema.triggers import UnitEnters, UnitFalls

_POST = ("at", "facing", "prone", "unaware", "patrol")


def replace_squad(scenario: Scenario, side: int, new: Squad) -> Squad:
    """The new squad, with the old one's mission units in it, and its other units at the old ones' posts."""
    old = scenario.squads[side]
    if new == old:
        return old
    kept = _mission_units(scenario, side)
    names = {canonical(unit.name) for unit in kept.values()}
    units = [unit for unit in new.units if canonical(unit.name) not in names]
    if any(unit.vip for unit in (*kept.values(), *(own.trooper for own in scenario.units if own.side == side))):
        units = [unit.model_copy(update={"vip": False}) for unit in units]
    if not any(unit.at for unit in units):
        units = _at_posts(units, [unit for index, unit in enumerate(old.units) if index not in kept])
    for index, unit in kept.items():
        units.insert(index, _pinned(scenario, side, index, unit))
    return new.model_copy(update={"units": tuple(units)})


def _mission_units(scenario: Scenario, side: int) -> dict[int, Trooper]:
    """By place in the side's squad: captives, VIPs, and those whom a goal or a trigger names."""
    squad, goals = scenario.squads[side], scenario.goals.values()
    conditions = (trigger.when for trigger in scenario.triggers)
    names = [when.unit for when in conditions if isinstance(when, UnitEnters | UnitFalls)]
    named = {canonical(name) for name in (*names, *(name for goal in goals for name in goal.targets))}
    units = list(squad.units)
    escorts = any(goal.form.unnamed == "vip" and goal.side == side and not goal.targets for goal in goals)
    written_out = squad not in scenario.catalogue.squads.values()
    if escorts and written_out and not any(unit.vip for unit in scenario.troopers(side).values()):
        units[0] = units[0].model_copy(update={"vip": True})
    return {at: unit for at, unit in enumerate(units) if unit.vip or unit.captive or canonical(unit.name) in named}


def _at_posts(units: list[Trooper], relieved: list[Trooper]) -> list[Trooper]:
    """Those for whom there is no post take the side's starts, and are unaware if all the others are."""
    spare = {"unaware": True} if relieved and all(unit.unaware for unit in relieved) else {}
    posts = [{key: getattr(unit, key) for key in _POST} for unit in relieved]
    return [unit.model_copy(update=posts[index] if index < len(posts) else spare) for index, unit in enumerate(units)]


def _pinned(scenario: Scenario, side: int, index: int, unit: Trooper) -> Trooper:
    """A unit that stood on a start keeps it, for a squad of another size could put it next to its goal."""
    squad, start = scenario.squads[side], scenario.field.sides[side]
    rides = squad.vehicles or any(vehicle.side == side and vehicle.crew for vehicle in scenario.vehicles)
    place = sum(not earlier.at for earlier in squad.units[:index])
    if unit.at or rides or start.deploy or place >= len(start.starts):
        return unit
    return unit.model_copy(update={"at": start.starts[place]})
