"""Enemy forces, and their threat to a team. A force follows the calendar and the contract, never the team."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from game.campaign.people import adjusted, as_unit, catalogue_for, from_template
from game.campaign.state import Campaign, Contract, OwnedVehicle, Person
from game.campaign.wounds import travel_days, wounds_after
from game.content.campaign.schema import Setback, UnitTemplate
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.schema.catalogue import Catalogue, Trooper

THREATS = ("Low", "Fair", "Even", "High", "Extreme")
"""The names of threats 1 to 5."""


class Force(NamedTuple):
    units: tuple[Trooper, ...]
    """The commanders come first: any deputy, and then the `leaders`. The aftermath knows them by these places."""
    commanders: int
    vehicles: tuple[str, ...]
    leaders: dict[str, str]
    """The factions whose leaders are in it, with their names."""


class Threat(NamedTuple):
    step: int
    percent: int
    """The enemy's strength, with the edge that the goal gives it, in percent of the team's."""

    @property
    def title(self) -> str:
        return THREATS[self.step - 1]


def value_of(campaign: Campaign, unit: Trooper, catalogue: Catalogue | None = None) -> int:
    """What a unit is worth in a fight under this campaign's rulebook. Its price may be that of another."""
    catalogue = catalogue or campaign.catalogue
    return round(catalogue.fighting_points(unit).get(campaign.rules) or catalogue.unit_points(unit))


def setbacks_of(campaign: Campaign, faction: str) -> list[Setback]:
    return [campaign.tables.setbacks[name] for name in campaign.company.factions[faction].setbacks]


def edge_of(campaign: Campaign, contract: Contract) -> int:
    goal = campaign.tables.contracts[contract.type] if contract.type else campaign.act.finale
    return goal.edge * campaign.tables.factions[contract.faction].edge // 100


def leaders_in(campaign: Campaign, contract: Contract) -> list[str]:
    """A leader is met in a hunt and in the faction's written mission. All who are left come to the last battle."""
    present = [contract.faction] if not contract.type or campaign.tables.contracts[contract.type].leader else []
    if not contract.type and campaign.last_act:
        present += [name for name in campaign.tables.factions if name != contract.faction]
    return [name for name in present if not campaign.company.factions[name].finished]


def has_deputy(contract: Contract, leaders: Container[str]) -> bool:
    """Whether a deputy commands a written mission, in the place of the faction's finished leader."""
    return not contract.type and contract.faction not in leaders


def _escapes(campaign: Campaign, faction: str) -> int:
    return min(campaign.company.factions[faction].escapes, campaign.tables.enemy.most_escapes)


def budget_of(campaign: Campaign, contract: Contract) -> int:
    """In points."""
    numbers, day = campaign.tables.enemy, campaign.company.day + travel_days(campaign, contract)
    calendar = min(numbers.most, numbers.strength + numbers.growth * day // 10)
    calendar = calendar * numbers.by_act.get(campaign.rules, (100,))[: campaign.company.act + 1][-1] // 100
    fortunes = 100 + sum(setback.strength for setback in setbacks_of(campaign, contract.faction))
    fortunes += numbers.leaderless if campaign.company.factions[contract.faction].finished else 0
    fortunes += sum(numbers.escape_strength * _escapes(campaign, name) for name in leaders_in(campaign, contract))
    scale = calendar * contract.grade.strength * campaign.settings.strength * max(0, fortunes)
    standard = from_template(campaign.tables.roles[campaign.tables.company.standard_role], campaign.catalogue)
    return contract.size * value_of(campaign, standard) * scale // (100**3 * edge_of(campaign, contract))


def _ranked(campaign: Campaign, template: UnitTemplate, rank: int) -> Trooper:
    gain = rank * campaign.tables.enemy.rank_ability
    levels = [(skill, max(rank, 1 - level)) for skill, level in template.skills.items()]
    return adjusted(from_template(template, campaign.catalogue), [*levels, ("stamina", gain), ("dexterity", gain)])


def enemy_force(campaign: Campaign, contract: Contract) -> Force:
    tables, catalogue, rank = campaign.tables, campaign.catalogue, campaign.act.rank
    faction, present = tables.factions[contract.faction], leaders_in(campaign, contract)
    lost = {setback.loses for setback in setbacks_of(campaign, contract.faction)}
    commanders = [
        _ranked(campaign, tables.factions[name].leader, rank + tables.enemy.escape_ranks * _escapes(campaign, name))
        for name in present
    ]
    leaders = {name: leader.name for name, leader in zip(present, commanders, strict=True)}
    if has_deputy(contract, present):
        commanders.insert(0, _ranked(campaign, faction.deputy, rank))
    drives = contract.type and tables.contracts[contract.type].vehicles and tables.grounds[contract.ground].outdoors
    vehicles = faction.vehicles if drives and campaign.company.act else ()
    budget = budget_of(campaign, contract) - sum(value_of(campaign, unit) for unit in commanders)
    budget -= sum(catalogue.vehicles[name].points for name in vehicles)
    units = _rank_and_file(campaign, contract, budget, contract.size + tables.enemy.most_extra - len(commanders))
    units = [*commanders, *_numbered(units)]
    if "explosives" in lost:
        bare = (tuple(item for item in unit.gear if item not in catalogue.explosives) for unit in units)
        units = [unit.model_copy(update={"gear": gear}) for unit, gear in zip(units, bare, strict=True)]
    return Force(tuple(units), len(commanders), () if "vehicles" in lost else vehicles, leaders)


def _rank_and_file(campaign: Campaign, contract: Contract, budget: int, most: int) -> list[Trooper]:
    """The count that comes nearest the budget at the act's rank, and then the ranks that come nearer still."""
    rank, spread, act = campaign.act.rank, campaign.tables.enemy.rank_spread, campaign.company.act + 1
    kinds = campaign.tables.factions[contract.faction].units.values()
    serving = SeededRandom(f"force {contract.seed}").shuffled(k for k in kinds if k.first_act <= act <= k.last_act)
    templates = list(islice(cycle(serving), max(1, most)))
    ranks = range(max(-1, rank - spread), rank + spread + 1)
    made = {(id(kind), each): _ranked(campaign, kind, each) for kind in serving for each in ranks}
    points = {key: value_of(campaign, unit) for key, unit in made.items()}

    def line_up(count: int, steps: int) -> list[tuple[int, int]]:
        return [(id(kind), (steps + count - 1 - place) // count) for place, kind in enumerate(templates[:count])]

    def miss(count: int, steps: int) -> int:
        return abs(budget - sum(points[key] for key in line_up(count, steps)))

    count = min(range(1, len(templates) + 1), key=lambda count: miss(count, rank * count))
    steps = min(range(ranks[0] * count, ranks[-1] * count + 1), key=lambda steps: miss(count, steps))
    return [made[key] for key in line_up(count, steps)]


def _numbered(units: Sequence[Trooper]) -> list[Trooper]:
    totals, seen, named = Counter(unit.name for unit in units), Counter[str](), []
    for unit in units:
        seen[unit.name] += 1
        name = f"{unit.name} {seen[unit.name]}" if totals[unit.name] > 1 else unit.name
        named.append(unit.model_copy(update={"name": name}))
    return named


def strength_of(campaign: Campaign, person: Person, wounds: int) -> int:
    """Points, less half of the share of health lost: the wounded still shoot as well as ever."""
    return value_of(campaign, as_unit(campaign, person), catalogue_for(campaign, [person])) * (200 - wounds) // 200


def threat_of(
    campaign: Campaign, contract: Contract, team: Sequence[Person], vehicle: OwnedVehicle | None = None
) -> Threat:
    """Against this team, with the wounds that it will have on arrival."""
    catalogue, force = campaign.catalogue, enemy_force(campaign, contract)
    wounds = wounds_after(campaign, travel_days(campaign, contract))
    ours = sum(strength_of(campaign, person, wounds[person.id]) for person in team)
    ours += catalogue.vehicles[vehicle.type].points if vehicle else 0
    theirs = sum(value_of(campaign, unit) for unit in force.units)
    theirs += sum(catalogue.vehicles[name].points for name in force.vehicles)
    percent = theirs * edge_of(campaign, contract) // max(1, ours)
    return Threat(1 + bisect_right(campaign.tables.enemy.threats, percent), percent)
