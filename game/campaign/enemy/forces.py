"""Enemy forces. A force follows the calendar, the contract and the faction's scheme, and never the team."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count, cycle, islice
from typing import NamedTuple

from game.campaign.company.market import slot_of
from game.campaign.company.people import adjusted, can_use, from_template
from game.campaign.company.wounds import travel_days
from game.campaign.enemy.missions import enemies_of, is_named, mission_map, team_posts
from game.campaign.enemy.schemes import moves_made
from game.campaign.state import Campaign, Contract
from game.content.campaign.schema import Move, Setback
from game.content.io.names import canonical
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.schema.catalogue import Catalogue, Trooper

_LOWEST_RANK, _MOST_ENEMIES = -2, 24
_COUNT_WEIGHT = 8
"""Percent of the budget that a force may miss by, to stay one unit nearer the count that its map was written for."""


class Enemy(NamedTuple):
    trooper: Trooper
    slot: int | None = None
    """Which of a written mission's `enemies_of` it stands for."""
    plain: bool = True
    """It is no specialist, and no goal is about it, so it may be dropped, replaced or armed anew."""


class Force(NamedTuple):
    enemies: tuple[Enemy, ...]
    """The commanders come first."""
    commanders: int
    vehicles: tuple[str, ...]
    leaders: dict[str, str]
    """The factions whose leaders are in it, with their names."""

    @property
    def units(self) -> list[Trooper]:
        return [enemy.trooper for enemy in self.enemies]


def value_of(campaign: Campaign, unit: Trooper, catalogue: Catalogue | None = None) -> int:
    """What a unit is worth in a fight under this campaign's rulebook. Its price may be that of another."""
    catalogue = catalogue or campaign.catalogue
    if not catalogue.appraisers:
        return catalogue.unit_points(unit)
    fighting = catalogue.fighting_value(unit, campaign.rules)
    return max(1, round(fighting + catalogue.talent_points(unit) * campaign.tables.enemy.talent_value / 100))


def setbacks_of(campaign: Campaign, faction: str) -> list[Setback]:
    return [campaign.tables.setbacks[name] for name in campaign.company.factions[faction].setbacks]


def _gains(campaign: Campaign, contract: Contract) -> list[Move]:
    """The stragglers of a small job have none, so that it stays a way out of trouble."""
    return [] if contract.type == campaign.tables.offers.small_job else moves_made(campaign, contract.faction)


def keeps_own_force(campaign: Campaign, contract: Contract) -> bool:
    return bool(contract.mission) and not campaign.tables.missions[contract.mission].dealt


def edge_of(campaign: Campaign, contract: Contract) -> int:
    """How much the goal and the faction's ways favour the enemy. A map with its own forces is taken to be fair."""
    tables = campaign.tables
    edge = (tables.missions[contract.mission] if contract.mission else tables.contracts[contract.type]).edge
    if not keeps_own_force(campaign, contract):
        return max(1, edge * tables.factions[contract.faction].edge // 100)
    scenario = mission_map(campaign, contract.mission)
    ours, theirs = (sum(value_of(campaign, u) for u in side) for side in (team_posts(scenario), enemies_of(scenario)))
    return max(1, edge * ours // theirs)


def leaders_in(campaign: Campaign, contract: Contract) -> list[str]:
    """A leader is met in a hunt and in a showdown. All who are at large come to the last battle."""
    hunted = contract.showdown or (contract.type and campaign.tables.contracts[contract.type].leader)
    present = [contract.faction] if hunted else []
    if contract.showdown and campaign.last_act:
        present += [name for name, faction in campaign.tables.factions.items() if faction.moves and name not in present]
    return [name for name in present if not campaign.company.factions[name].finished]


def _escapes(campaign: Campaign, faction: str) -> int:
    return min(campaign.company.factions[faction].escapes, campaign.tables.enemy.most_escapes)


def budget_of(campaign: Campaign, contract: Contract) -> int:
    """In points, before what the faction's moves have gained it."""
    numbers, day = campaign.tables.enemy, campaign.company.day + travel_days(campaign, contract)
    calendar = min(numbers.most, numbers.strength + numbers.growth * day // 10)
    calendar = calendar * numbers.by_act.get(campaign.rules, (100,))[: campaign.company.act + 1][-1] // 100
    fortunes = 100 + sum(setback.strength for setback in setbacks_of(campaign, contract.faction))
    fortunes += numbers.leaderless if campaign.company.factions[contract.faction].finished else 0
    for name in leaders_in(campaign, contract):
        fortunes += numbers.escape_strength * (_escapes(campaign, name) + (name != contract.faction))
    scale = calendar * contract.grade.strength * campaign.settings.strength * max(0, fortunes)
    standard = from_template(campaign.tables.roles[campaign.tables.company.standard_role], campaign.catalogue)
    return contract.size * value_of(campaign, standard) * scale // (100**3 * edge_of(campaign, contract))


def _ranked(campaign: Campaign, unit: Trooper, rank: int) -> Trooper:
    gain = rank * campaign.tables.enemy.rank_ability
    levels = [(skill, max(rank, 1 - level)) for skill, level in unit.skills.items()]
    return adjusted(unit, [*levels, ("stamina", gain), ("dexterity", gain)]) if rank else unit


def enemy_force(campaign: Campaign, contract: Contract) -> Force:
    """Raises ContentError for a written mission that cannot be read."""
    tables, catalogue, moves = campaign.tables, campaign.catalogue, _gains(campaign, contract)
    faction, lost = tables.factions[contract.faction], {each.loses for each in setbacks_of(campaign, contract.faction)}
    commanders, leaders = _commanders(campaign, contract)
    drives = contract.type and tables.contracts[contract.type].vehicles and tables.grounds[contract.ground].outdoors
    vehicles = faction.vehicles if drives and campaign.company.act else ()
    budget = budget_of(campaign, contract) - sum(value_of(campaign, unit) for unit in commanders)
    budget -= sum(catalogue.vehicles[name].points for name in vehicles)
    own, boss_slot, natural = _own_units(campaign, contract, bool(commanders))
    usual = natural if own else max(contract.size, contract.size * 100 // edge_of(campaign, contract)) - len(commanders)
    spare = tables.missions[contract.mission].extra if contract.mission else 0
    most = min(_MOST_ENEMIES, usual + tables.enemy.most_extra + spare)
    recruits = [*own, *(Enemy(unit, plain=not unit.kind) for unit in _levy(campaign, contract, max(1, most), not own))]
    least = max(1, sum(not enemy.plain for enemy in own))
    troops, rank = _fitted(campaign, recruits[: max(least, most)], budget, least, natural)
    troops = _with_gains(campaign, contract, troops, rank)
    bonus = sum(move.leader_ranks for move in moves)
    heads = [Enemy(_ranked(campaign, unit, bonus), boss_slot, False) for unit in commanders[:1]]
    enemies = _numbered([*heads, *(Enemy(unit, plain=False) for unit in commanders[1:]), *troops], len(commanders))
    if "explosives" in lost:
        enemies = [enemy._replace(trooper=_without_grenades(catalogue, enemy.trooper)) for enemy in enemies]
    vehicles += tuple(name for move in moves for name in move.vehicles) if drives else ()
    return Force(tuple(enemies), len(commanders), () if "vehicles" in lost else vehicles, leaders)


def _commanders(campaign: Campaign, contract: Contract) -> tuple[list[Trooper], dict[str, str]]:
    """The faction's own comes first: in a showdown a deputy, if its leader is finished."""
    tables, present = campaign.tables, leaders_in(campaign, contract)
    deputies = [tables.factions[contract.faction].deputy] * (contract.showdown and contract.faction not in present)
    ranks = [(deputy, 0) for deputy in deputies]
    ranks += [(tables.factions[name].leader, tables.enemy.escape_ranks * _escapes(campaign, name)) for name in present]
    units = [_ranked(campaign, from_template(who, campaign.catalogue), campaign.act.rank + more) for who, more in ranks]
    return units, {name: tables.factions[name].leader.title for name in present}


def _own_units(campaign: Campaign, contract: Contract, commanded: bool) -> tuple[list[Enemy], int | None, int]:
    """A written mission's enemies, the plain ones last; its boss's slot; and how many suit the contract's team."""
    if not keeps_own_force(campaign, contract):
        return [], None, 0
    scenario, kind = mission_map(campaign, contract.mission), campaign.tables.factions[contract.faction].leader.kind
    units = list(enumerate(enemies_of(scenario)))
    bosses = (slot for slot, unit in units if commanded and ((kind and unit.kind == kind) or unit.name == "Leader"))
    boss = next(bosses, None)
    own = [Enemy(u, slot, not u.kind and not is_named(scenario, u)) for slot, u in units if slot != boss]
    natural = round(len(own) * contract.size / max(1, len(team_posts(scenario))))
    return sorted(own, key=lambda enemy: enemy.plain), boss, max(1, natural)


def _levy(campaign: Campaign, contract: Contract, count: int, specialists: bool) -> list[Trooper]:
    """The faction's usual units in turn, with each of its usual specialists once, from the second place on."""
    faction, act = campaign.tables.factions[contract.faction], campaign.company.act + 1
    held_back = {move.unit for move in faction.moves.values()}
    serving = (k for key, k in faction.units.items() if key not in held_back and k.first_act <= act <= k.last_act)
    units = [from_template(k, campaign.catalogue) for k in SeededRandom(f"force {contract.seed}").shuffled(serving)]
    levy = list(islice(cycle(unit for unit in units if not unit.kind), count))
    levy[1:1] = [unit for unit in units if unit.kind and specialists]
    return levy[:count]


def _fitted(
    campaign: Campaign, recruits: Sequence[Enemy], budget: int, least: int, natural: int
) -> tuple[list[Enemy], int]:
    """The first so many of them, at the ranks that come nearest the budget; and the least of those ranks.

    Without a `natural` count, the count is the one that comes nearest at the act's rank.
    """
    rank, spread = campaign.act.rank, campaign.tables.enemy.rank_spread
    ranks = range(max(_LOWEST_RANK, rank - spread), rank + spread + 1)
    points: dict[tuple[int, int], int] = {}

    def line_up(count: int, steps: int) -> list[tuple[int, int]]:
        return [(place, (steps + count - 1 - place) // count) for place in range(count)]

    def total(count: int, steps: int) -> int:
        for key in line_up(count, steps):
            if key not in points:
                points[key] = value_of(campaign, _ranked(campaign, recruits[key[0]].trooper, key[1]))
        return sum(points[key] for key in line_up(count, steps))

    def miss(count: int, steps: int) -> int:
        return abs(budget - total(count, steps))

    def best_steps(count: int) -> int:
        steps = range(ranks[0] * count, ranks[-1] * count + 1)
        enough = bisect_left(steps, budget, key=partial(total, count))
        return min(steps[max(0, enough - 1) : enough + 1], key=partial(miss, count))

    def misfit(count: int) -> int:
        if not natural:
            return miss(count, rank * count)
        return miss(count, best_steps(count)) + abs((count - natural) * budget) * _COUNT_WEIGHT // 100

    count = min(range(min(least, len(recruits)), len(recruits) + 1), key=misfit)
    chosen = line_up(count, best_steps(count))
    return [recruits[at]._replace(trooper=_ranked(campaign, recruits[at].trooper, r)) for at, r in chosen], chosen[-1][
        1
    ]


def _with_gains(campaign: Campaign, contract: Contract, troops: list[Enemy], rank: int) -> list[Enemy]:
    """Gained specialists replace plain units from the end, so long as one is left to carry the gained gear."""
    faction, moves = campaign.tables.factions[contract.faction], _gains(campaign, contract)
    more = _levy(campaign, contract, sum(move.extra for move in moves), specialists=False)
    troops = [*troops, *(Enemy(_ranked(campaign, unit, rank)) for unit in more)]
    for move in moves:
        places = [at for at, enemy in enumerate(troops) if enemy.plain]
        if move.unit and len(places) > 1:
            unit = _ranked(campaign, from_template(faction.units[move.unit], campaign.catalogue), rank)
            if not unit.kind or all(enemy.trooper.kind != unit.kind for enemy in troops):
                troops[places[-1]] = Enemy(unit, troops[places[-1]].slot, False)
    for move in (move for move in moves if move.gear):
        for at in sorted(range(len(troops)), key=lambda at: not troops[at].plain)[: move.carriers]:
            troops[at] = troops[at]._replace(trooper=_armed(campaign.catalogue, troops[at].trooper, move))
    ranks = sum(move.ranks for move in moves)
    return [enemy._replace(trooper=_ranked(campaign, enemy.trooper, ranks)) for enemy in troops]


def _armed(catalogue: Catalogue, unit: Trooper, move: Move) -> Trooper:
    """Each item replaces its like, and comes with the unit's best skill."""
    gear, skills = list(unit.gear), dict(unit.skills)
    for item in (item for item in move.gear if can_use(catalogue, unit.species, item)):
        slot = slot_of(catalogue, item)
        gear = [own for own in gear if not slot or slot_of(catalogue, own) != slot]
        gear.insert(0 if slot == "ranged" else len(gear), item)
        if used := catalogue.weapons.get(item) or catalogue.explosives.get(item):
            skills[used.skill] = max(unit.skills.values(), default=1)
    return unit.model_copy(update={"gear": tuple(gear), "skills": skills})


def _without_grenades(catalogue: Catalogue, unit: Trooper) -> Trooper:
    kept = (
        item for item in unit.gear if item not in catalogue.explosives or catalogue.explosives[item].use != "grenade"
    )
    return unit.model_copy(update={"gear": tuple(kept)})


def _numbered(enemies: Sequence[Enemy], commanders: int) -> list[Enemy]:
    """A map's own units keep their names, since its triggers know them by those."""
    totals, taken, named = Counter(enemy.trooper.name for enemy in enemies), set[str](), []
    for place, enemy in enumerate(enemies):
        name = enemy.trooper.name
        if totals[name] > 1 and place >= commanders and (enemy.slot is None or enemy.plain):
            name = next(new for n in count(1) if canonical(new := f"{enemy.trooper.name} {n}") not in taken)
        taken.add(canonical(name))
        named.append(enemy._replace(trooper=enemy.trooper.model_copy(update={"name": name})))
    return named
