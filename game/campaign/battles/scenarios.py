"""A contract as a scenario: its map, with the company's team and the enemy's force in place of the map's own."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate, islice, pairwise

from game.campaign.company.people import as_unit, catalogue_for
from game.campaign.enemy.forces import Force, keeps_own_force
from game.campaign.enemy.missions import COMPANY, ENEMY, enemies_of, is_named, mission_map, team_posts, waves_of
from game.campaign.state import Campaign, Contract, OwnedVehicle, Person
from game.content.checks.consistency import MAX_NAME_LENGTH
from game.content.io.names import canonical
from game.content.library import Library
from game.content.maps import parse_map
from game.content.maps.generator import Request, generate_map
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.scenario import Goal, MapUnit, Scenario
from game.content.schema.triggers import Arrive, Say, Trigger, TriggerAction, UnitEnters, UnitFalls
from game.grid.geometry import Square
from game.grid.tiles import CLEAR

_POST = ("at", "facing", "prone", "unaware", "patrol", "captive", "vip")
_generated = lru_cache(maxsize=8)(generate_map)
Renames = dict[str, tuple[str, ...]]
"""By the name of a unit of the map, the names of those who take its place."""


def map_of(campaign: Campaign, contract: Contract, force: Force, captives: Sequence[Person] = ()) -> Scenario:
    """The ground and goals, still with the map's own units. Raises ContentError."""
    if contract.mission:
        return mission_map(campaign, contract.mission)
    tables = campaign.tables
    ground, kind = tables.grounds[contract.ground], tables.contracts[contract.type]
    hunted = force.units[0].name if kind.goal == "assassinate" else ""
    side_goals = (*kind.side_goals, *[""] * max(1, len(kind.side_goals)))
    request = Request(
        ground.kind,
        contract.seed,
        kind.goal,
        size=(ground.width, ground.height) if ground.width and ground.height else None,
        theme=ground.theme,
        team=contract.size,
        enemies=max(1, len(force.units) - bool(hunted)),
        subject=captives[0].name if captives else hunted,
        side_goal=side_goals[contract.seed % len(side_goals)],
        storms=False,  # The offer has told of the weather.
    )
    scenario = parse_map(_generated(request), contract.place, Library(campaign.catalogue))
    field = scenario.field.model_copy(update={"name": canonical(contract.place), "title": contract.place})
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
    captives: Sequence[Person] = (),
) -> Scenario:
    """The team's units have the first ids, in order. The `captives` take the place of the map's own."""
    scenario = map_of(campaign, contract, force, captives)
    field, faction = scenario.field, campaign.tables.factions[contract.faction]
    place = _in_own_slots if keeps_own_force(campaign, contract) else _dealt
    enemies, waves, names = place(scenario, force)
    kept = (MapUnit(side=COMPANY, trooper=u) for u in scenario.squads[COMPANY].units if is_named(scenario, u))
    extras = [*kept, *(own for own in scenario.units if own.side != ENEMY)]
    extras = _with_captives(campaign, scenario, extras, captives, names)
    # Goals and triggers know units by name, so a namesake of one to be rescued, escorted or hunted must not count.
    taken = {canonical(unit.name) for unit in (*(own.trooper for own in extras), *force.units)}
    units = _team_units(campaign, contract, scenario, team)
    ours = tuple(u.model_copy(update={"name": f"{u.name} II"}) if canonical(u.name) in taken else u for u in units)
    lent, theirs = (squad.vehicles if contract.mission else () for squad in scenario.squads[:2])
    squads = (
        Squad(name="company", title=campaign.company.name, units=ours, vehicles=(vehicle.type,) if vehicle else lent),
        Squad(name="enemy", title=faction.title, units=tuple(enemies), vehicles=force.vehicles or theirs),
    )
    titled = zip(field.sides, squads, strict=False)
    sides = (*(side.model_copy(update={"name": squad.title}) for side, squad in titled), *field.sides[2:])
    goals = tuple(_fitted(goal, names, len(team)) for goal in field.goals)
    changes = {"sides": sides, "goals": goals, "briefing": _reworded(field.briefing, names), "withdrawal": True}
    changes |= {"rules": campaign.rules, "house": campaign.tables.house}
    triggers = (_with_waves(trigger, waves, names) for trigger in scenario.triggers)
    return scenario.model_copy(
        update={
            "field": field.model_copy(update=changes),
            "squads": (*squads, *scenario.squads[2:]),
            "units": tuple(extras),
            "briefings": tuple(_reworded(words, names) for words in scenario.briefings),
            "hidden_goals": tuple(_fitted(goal, names, len(team)) for goal in scenario.hidden_goals),
            "phrases": tuple(phrase.reworded(partial(_reworded, names=names)) for phrase in scenario.phrases),
            "triggers": tuple(trigger for trigger in triggers if trigger.do),
            "catalogue": _with_clock(campaign, catalogue_for(campaign, [*team, *captives], team)),
        }
    )


def turns_for_the_fallen(campaign: Campaign) -> int:
    return max(1, campaign.catalogue.numbers.care.bleed_out + campaign.settings.clock + campaign.bonus("clock"))


def _with_clock(campaign: Campaign, catalogue: Catalogue) -> Catalogue:
    care = catalogue.numbers.care.model_copy(update={"bleed_out": turns_for_the_fallen(campaign)})
    return catalogue.model_copy(update={"numbers": catalogue.numbers.model_copy(update={"care": care})})


def _team_units(campaign: Campaign, contract: Contract, scenario: Scenario, team: Sequence[Person]) -> list[Trooper]:
    """At the posts of a written mission's own squad, with what that mission lends."""
    units = [as_unit(campaign, person, team) for person in team]
    if not contract.mission:
        return units
    mission, posts = campaign.tables.missions[contract.mission], team_posts(scenario)
    for at, unit in enumerate(units):
        skills = unit.skills | {skill: max(level, unit.skills.get(skill, 0)) for skill, level in mission.skills.items()}
        unit = unit.model_copy(update={"skills": skills, "gear": (*unit.gear, *mission.issue[at :: len(units)])})
        units[at] = _at_post(unit, posts[at]) if at < len(posts) else unit
    return units


def _at_post(unit: Trooper, post: Trooper) -> Trooper:
    return unit.model_copy(update={key: getattr(post, key) for key in _POST})


def _with_captives(
    campaign: Campaign, scenario: Scenario, extras: list[MapUnit], captives: Sequence[Person], names: Renames
) -> list[MapUnit]:
    """They are all held where the map holds the one whom it is about. Adds them to `names`."""
    goals = [goal for goal in scenario.goals.values() if goal.required is not False]
    held = (own for own in extras if own.trooper.captive and any(goal.names(own.trooper.name) for goal in goals))
    if not captives or (cell := next(held, None)) is None:
        return extras
    names[cell.trooper.name] = tuple(person.name for person in captives)
    squares = list(islice(_free_near(scenario, cell.trooper.at), len(captives))) if cell.trooper.at else []
    ours = []
    for at, person in enumerate(captives):
        unit = _at_post(as_unit(campaign, person), cell.trooper)
        changes = {"gear": (), "wounds": 0, "at": squares[at] if at < len(squares) else None}
        ours.append(MapUnit(side=COMPANY, trooper=unit.model_copy(update=changes)))
    return [*ours, *(own for own in extras if own is not cell)]


def _free_near(scenario: Scenario, start: Square) -> Iterator[Square]:
    """That square, and then the empty ones that are fewest steps from it."""
    terrain, sides = scenario.field.terrain, range(len(scenario.squads))
    taken = {unit.at for side in sides for unit in scenario.troopers(side).values()} - {start}
    taken |= {task.at for task in scenario.field.tasks}
    clear, queue = set(terrain.squares(terrain.where(CLEAR))), [start]
    for x, y in queue:
        if (x, y) not in taken:
            yield x, y
        queue += [s for s in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if s in clear and s not in queue]


Placement = tuple[list[Trooper], dict[int, list[Trooper]], Renames]
"""Those who start on the field, the units of each wave by its `id`, and who replaces a named unit."""


def _spare_post(scenario: Scenario) -> Trooper:
    return Trooper(name="", unaware=all(post.unaware for post in scenario.troopers(ENEMY).values()))


def _dealt(scenario: Scenario, force: Force) -> Placement:
    """Shares the force between the start and the arrivals as the map shares its own, so that the threat counts all."""
    units, waves = force.units, list(waves_of(scenario))
    goals = [goal for goal in scenario.goals.values() if goal.form.targets == "enemies"]
    posts = sorted(scenario.troopers(ENEMY).values(), key=lambda post: not any(goal.names(post.name) for goal in goals))
    shares = list(accumulate([len(posts), *(len(wave.squad.units) for wave in waves)]))
    ends = [max(force.commanders, -(-share * len(units) // shares[-1])) for share in shares]
    spare = _spare_post(scenario)
    starting = [_at_post(unit, posts[at] if at < len(posts) else spare) for at, unit in enumerate(units[: ends[0]])]
    targets = (pair for pair in zip(posts, starting, strict=False) if any(goal.names(pair[0].name) for goal in goals))
    dealt = {id(wave): units[start:end] for wave, (start, end) in zip(waves, pairwise(ends), strict=True)}
    return starting, dealt, {post.name: (unit.name,) for post, unit in targets}


def _in_own_slots(scenario: Scenario, force: Force) -> Placement:
    """Each takes the post and the wave of the unit that it stands for. Any more join at the start."""
    posts, spare = enemies_of(scenario), _spare_post(scenario)
    placed = {e.slot: _at_post(e.trooper, posts[e.slot]) for e in force.enemies if e.slot is not None}
    waves = list(waves_of(scenario))
    ends = list(accumulate([len(scenario.troopers(ENEMY)), *(len(wave.squad.units) for wave in waves)]))
    starting, *arriving = ([placed[at] for at in range(*span) if at in placed] for span in pairwise([0, *ends]))
    starting += [_at_post(enemy.trooper, spare) for enemy in force.enemies if enemy.slot is None]
    if not starting:
        starting.append(_at_post(next(wave for wave in arriving if wave).pop(), spare))
    names = {posts[at].name: (unit.name,) for at, unit in placed.items() if is_named(scenario, posts[at])}
    dealt = {id(wave): units for wave, units in zip(waves, arriving, strict=True)}
    return starting, dealt, {old: new for old, new in names.items() if (old,) != new}


def _with_waves(trigger: Trigger, waves: dict[int, list[Trooper]], names: Renames) -> Trigger:
    """A wave that has nobody left in it does not come, and is not announced."""
    emptied = [action for action in trigger.do if waves.get(id(action)) == []]
    do: list[TriggerAction] = []
    for action in trigger.do:
        if isinstance(action, Say):
            do += [] if emptied else [action.model_copy(update={"text": _reworded(action.text, names)})]
        elif not isinstance(action, Arrive) or id(action) not in waves:
            do.append(action)
        elif units := waves[id(action)]:
            do.append(action.model_copy(update={"squad": action.squad.model_copy(update={"units": tuple(units)})}))
    when = trigger.when
    if isinstance(when, UnitEnters | UnitFalls) and when.unit in names:
        when = when.model_copy(update={"unit": names[when.unit][0]})
    return trigger.model_copy(update={"when": when, "do": tuple(do)})


def _reworded(text: str, names: Renames) -> str:
    for old, new in names.items():
        text = ", ".join(new).join(re.split(rf"(?:\b[Tt]he )?\b{re.escape(old)}\b", text))
    return text


def _fitted(goal: Goal, names: Renames, team_size: int) -> Goal:
    """The goal with its targets' new names, and asking no more to get away than have come."""
    own = {canonical(old): new for old, new in names.items() if goal.names(old)}
    targets = tuple(new for target in goal.targets for new in own.get(canonical(target), (target,)))
    title = _reworded(goal.title, {old: new for old, new in names.items() if goal.names(old)})
    count = goal.count + len(targets) - len(goal.targets)
    if goal.form.unnamed == "anyone" and goal.side == COMPANY and not targets:
        count = min(count, team_size)
    name = goal.name or (goal.title if title != goal.title else "")
    title = title if len(title) <= MAX_NAME_LENGTH else goal.form.title
    return goal.model_copy(update={"title": title, "name": name, "targets": targets, "count": count})
