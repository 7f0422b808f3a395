"""A contract as a scenario: its map, with the company's team and the enemy's force in place of the map's own."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from game.campaign.forces import Force
from game.campaign.people import as_unit, catalogue_for
from game.campaign.state import Campaign, Contract, OwnedVehicle, Person
from game.content.io.names import canonical
from game.content.library import Library
from game.content.maps import parse_map
from game.content.maps.generator import Request, generate_map
from game.content.schema.catalogue import Squad, Trooper
from game.content.schema.scenario import Goal, MapUnit, Scenario
from game.content.schema.triggers import Arrive, Trigger, UnitEnters, UnitFalls
from game.words import tr

COMPANY, ENEMY = 0, 1
_POST = ("at", "facing", "prone", "unaware", "patrol", "captive", "vip")
_generated = lru_cache(maxsize=8)(generate_map)


def map_of(campaign: Campaign, contract: Contract, force: Force, captive: Person | None = None) -> Scenario:
    """The ground and goals, still with the map's own units, though as many as the force has. Raises ContentError."""
    tables = campaign.tables
    library = Library(campaign.catalogue)
    if not contract.type:
        return parse_map(campaign.maps[campaign.act.finale.map], campaign.act.finale.map, library)
    ground, goal = tables.grounds[contract.ground], tables.contracts[contract.type].goal
    hunted = force.units[0].name if goal == "assassinate" else ""
    request = Request(
        ground.kind,
        contract.seed,
        goal,
        size=(ground.width, ground.height) if ground.width and ground.height else None,
        theme=ground.theme,
        team=contract.size,
        enemies=max(1, len(force.units) - bool(hunted)),
        subject=captive.name if captive else hunted,
        storms=False,  # The offer has told of the weather.
        wording=tr,
    )
    scenario = parse_map(_generated(request), contract.title, library)
    field = scenario.field.model_copy(update={"name": canonical(contract.title), "title": contract.title[:60]})
    # The generator brings on the night where it cannot otherwise hide the forces.
    if contract.weather and field.visibility is None:
        weather = tables.weather[contract.weather]
        field = field.model_copy(update={"weather": weather.look, "visibility": weather.visibility})
    return scenario.model_copy(update={"field": field})


def build_scenario(
    campaign: Campaign,
    contract: Contract,
    force: Force,
    team: Sequence[Person],
    vehicle: OwnedVehicle | None = None,
    captive: Person | None = None,
) -> Scenario:
    """The team's units have the first ids, in order. A `captive` takes the place of the map's own."""
    scenario = map_of(campaign, contract, force, captive)
    field, faction = scenario.field, campaign.tables.factions[contract.faction]
    enemies, triggers, names = _deal(scenario, force.units, force.commanders)
    extras = [own for own in scenario.units if own.side != ENEMY]
    for index, own in enumerate(extras):
        if captive and own.side == COMPANY and own.trooper.captive:
            names[own.trooper.name] = captive.name
            unarmed = as_unit(campaign, captive).model_copy(update={"gear": (), "wounds": 0})
            extras[index] = MapUnit(side=COMPANY, trooper=_at_post(unarmed, own.trooper))
            break
    # Goals and triggers know units by name, so a namesake of one to be rescued, escorted or hunted must not count.
    taken = {canonical(unit.name) for unit in (*(own.trooper for own in extras), *enemies[: force.commanders])}
    units = (as_unit(campaign, person) for person in team)
    ours = tuple(u.model_copy(update={"name": f"{u.name} II"}) if canonical(u.name) in taken else u for u in units)
    squads = (
        Squad(name="company", title=campaign.company.name, units=ours, vehicles=(vehicle.type,) if vehicle else ()),
        Squad(name="enemy", title=faction.title, units=enemies, vehicles=force.vehicles),
    )
    titled = zip(field.sides, squads, strict=False)
    sides = (*(side.model_copy(update={"name": squad.title}) for side, squad in titled), *field.sides[2:])
    goals = tuple(_fitted(goal, names, len(team)) for goal in field.goals)
    changes = {"sides": sides, "goals": goals, "withdrawal": True, "rules": campaign.rules}
    changes["house"] = campaign.tables.house
    return scenario.model_copy(
        update={
            "field": field.model_copy(update=changes),
            "squads": (*squads, *scenario.squads[2:]),
            "units": tuple(extras),
            "hidden_goals": tuple(_fitted(goal, names, len(team)) for goal in scenario.hidden_goals),
            "triggers": tuple(_renamed(trigger, names) for trigger in triggers),
            "catalogue": catalogue_for(campaign, [*team, *filter(None, [captive])]),
        }
    )


def _at_post(unit: Trooper, post: Trooper) -> Trooper:
    return unit.model_copy(update={key: getattr(post, key) for key in _POST})


def _deal(
    scenario: Scenario, force: Sequence[Trooper], commanders: int
) -> tuple[tuple[Trooper, ...], list[Trigger], dict[str, str]]:
    """Shares the force between the start and the arrivals as the map shares its own, so that the threat counts all.

    Returns the starting units, the triggers, and the new names of the goals' targets, whom the commanders replace.
    """
    goals = [goal for goal in scenario.goals.values() if goal.form.targets == "enemies"]
    posts = sorted(scenario.troopers(ENEMY).values(), key=lambda post: not any(goal.names(post.name) for goal in goals))
    actions = (action for trigger in scenario.triggers for action in trigger.do)
    waves = [action for action in actions if isinstance(action, Arrive) and action.side == ENEMY]
    shares = list(accumulate([len(posts), *(len(wave.squad.units) for wave in waves)]))
    ends = [max(commanders, -(-share * len(force) // shares[-1])) for share in shares]
    spare = Trooper(name="", unaware=all(post.unaware for post in posts))
    starting = tuple(
        _at_post(unit, posts[at] if at < len(posts) else spare) for at, unit in enumerate(force[: ends[0]])
    )
    targets = (pair for pair in zip(posts, starting, strict=False) if any(goal.names(pair[0].name) for goal in goals))
    dealt = {id(wave): tuple(force[start:end]) for wave, (start, end) in zip(waves, pairwise(ends), strict=True)}
    triggers = []
    for trigger in scenario.triggers:
        do = [
            action.model_copy(update={"squad": Squad(name="reserve", title="Reserve", units=dealt[id(action)])})
            if id(action) in dealt
            else action
            for action in trigger.do
            if dealt.get(id(action)) != ()
        ]
        triggers += [trigger.model_copy(update={"do": tuple(do)})] if do else []
    return starting, triggers, {post.name: unit.name for post, unit in targets}


def _fitted(goal: Goal, names: dict[str, str], team_size: int) -> Goal:
    """The goal with its targets' new names, and asking no more to get away than have come."""
    title, targets = goal.title, goal.targets
    for old, new in names.items():
        if goal.names(old):
            title = new.join(re.split(rf"(?:the )?{re.escape(old)}", title))[:60]
            targets = tuple(new if canonical(target) == canonical(old) else target for target in targets)
    count = min(goal.count, team_size) if goal.form.unnamed == "anyone" and goal.side == COMPANY else goal.count
    name = goal.name or (goal.title if title != goal.title else "")
    return goal.model_copy(update={"title": title, "name": name, "targets": targets, "count": count})


def _renamed(trigger: Trigger, names: dict[str, str]) -> Trigger:
    when = trigger.when
    if isinstance(when, UnitEnters | UnitFalls) and when.unit in names:
        return trigger.model_copy(update={"when": when.model_copy(update={"unit": names[when.unit]})})
    return trigger
