"""Searches for the legal squad that does best against the stock ones, and prints a table.

python -m tests.benchmarks.squad_search --battles 24 --rounds 3

A candidate fills the budget with up to three designs in turn. The search starts from extreme designs, from those that
the price list itself rates best for their cost, and from mixes with talents. Each round keeps the better half and adds
a mutation of each.
"""

import argparse
from concurrent.futures import Executor
from functools import cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from game.content.checks.advice import unit_advice
from game.content.library import stock_catalogue
from game.content.maps import load_map, with_squads
from game.content.rulebooks import RULEBOOK_NAMES, RulebookName
from game.content.schema.catalogue import Squad, Trooper
from game.match import simulate
from game.match.batch.inference import wilson_interval
from game.match.batch.workers import cpu_count, worker_pool
from tests.benchmarks.squad_balance import SQUADS

STOCK = stock_catalogue()
BUDGET = STOCK.numbers.prices.budget
GUNS = [name for name, weapon in STOCK.weapons.items() if weapon.use in ("ranged", "melee") and weapon.grams < 20_000]
SUITS = [(), *((name,) for name, armour in STOCK.armour.items() if armour.use == "suit")]
SCREENS = [(), *((name, "beltpack") for name, armour in STOCK.armour.items() if armour.use == "screen")]
ROLES = [
    (role, *(talent.name for talent in talents))
    for role, kind in STOCK.specialists.items()
    for count in (1, 2)
    for talents in combinations(() if kind.faction else STOCK.talents_open_to(role), count)
]
MOST_DESIGNS = 3
_load = cache(load_map)


class Design(NamedTuple):
    gun: str = "auto-rifle"
    level: int = 3
    species: str = "human"
    strength: int = 45
    stamina: int = 45
    dexterity: int = 45
    reaction: int = 45
    suit: tuple[str, ...] = ("skeinsuit",)
    screen: tuple[str, ...] = ()
    grenades: int = 0
    vehicle: tuple[str, ...] = ()
    role: tuple[str, ...] = ("",)
    """Its kind, and then its talents."""

    def trooper(self) -> Trooper:
        skills = {STOCK.weapons[self.gun].skill: self.level} | ({"grenades": self.level} if self.grenades else {})
        skills |= {"piloting": 3, "gunnery": 3} if self.vehicle else {}
        scores = {name: getattr(self, name) for name in ("species", "strength", "stamina", "dexterity", "reaction")}
        gear = (self.gun, *self.suit, *self.screen, *["frag-grenade"] * self.grenades)
        return Trooper(name="Unit", skills=skills, gear=gear, kind=self.role[0], talents=self.role[1:], **scores)


class Mix(NamedTuple):
    designs: tuple[Design, ...]

    def squad(self) -> Squad:
        """The designs in turn, for as long as the budget lasts. What is left over goes on Stamina."""
        vehicles, chosen = self.designs[0].vehicle, [self.designs[0]]
        spare = BUDGET - sum(STOCK.vehicles[name].points for name in vehicles)
        while _points(more := [*chosen, self.designs[len(chosen) % len(self.designs)]]) <= spare:
            chosen = more
        for _ in range(100 - max(design.stamina for design in chosen)):
            if _points(tougher := [design._replace(stamina=design.stamina + 1) for design in chosen]) > spare:
                break
            chosen = tougher
        units = tuple(design.trooper() for design in chosen)
        return Squad(name="candidate", title="Candidate", units=units, vehicles=vehicles)

    @property
    def legal(self) -> bool:
        return STOCK.squad_points(self.squad()) <= BUDGET


def _points(designs: list[Design]) -> int:
    return sum(STOCK.unit_points(design.trooper()) for design in designs)


def specialist(role: str, *talents: str) -> Design:
    return Design(role=(role, *talents))


EXTREMES = {
    "riflemen": Design(),
    "deadeyes": Design("ke-1000", strength=20, dexterity=100, reaction=70, suit=()),
    "runners": Design("bolt-gun", 2, "osakar", 20, 40, 85, 10, suit=()),
    "champions": Design("ke-2000", 6, strength=80, stamina=90, dexterity=90, reaction=70),
    "sergeants": Design("maser-penetrator", 4, stamina=55, dexterity=55),
    "tanks": Design(stamina=55, suit=("nanofibre-mesh-jacket",), screen=("inertia-screen", "beltpack")),
    "horde": Design("auto-pistol", 1, stamina=25, dexterity=40, suit=()),
    "grenadiers": Design("auto-pistol", grenades=2),
    "explorer": Design("auto-pistol", vehicle=("explorer",)),
}
MIXES = {
    "volleys": Mix((Design(), specialist("leader", "on-my-mark"))),
    "pinners": Mix((specialist("gunner", "heads-down"), Design(), specialist("scout", "stagger-shot"))),
    "snipers": Mix((specialist("marksman", "dead-eye"), specialist("marksman", "kill-lane"))),
    "field-hospital": Mix((Design(), Design(), specialist("medic", "revive", "triage"))),
}
CHOICES = {
    "gun": GUNS,
    "level": range(1, 9),
    "species": list(STOCK.species),
    **dict.fromkeys(("strength", "stamina", "dexterity", "reaction"), range(5, 101)),
    "suit": SUITS,
    "screen": SCREENS,
    "grenades": range(4),
    "role": ROLES,
    "vehicle": [(), *((name,) for name in STOCK.vehicles)],
}


def mutated(design: Design, rng: Random) -> Design:
    while True:
        changed = design._replace(**{key: rng.choice(CHOICES[key]) for key in rng.sample(list(CHOICES), 2)})
        if STOCK.unit_points(changed.trooper()) <= BUDGET // 2 and not unit_advice(changed.trooper(), STOCK):
            return changed


def remixed(mix: Mix, rng: Random) -> Mix:
    """One design is changed, dropped, or copied and given a role."""
    designs, place, choice = list(mix.designs), rng.randrange(len(mix.designs)), rng.randrange(3)
    if choice == 0 and len(designs) < MOST_DESIGNS:
        designs.append(designs[place]._replace(role=rng.choice(ROLES), vehicle=()))
    elif choice == 1 and len(designs) > 1:
        del designs[place]
    else:
        designs[place] = mutated(designs[place], rng)
    return Mix(tuple(designs))


def best_on_paper(rules: RulebookName, rng: Random, steps: int = 600) -> Design:
    """Hill climbing on the estimates alone, which finds the gaps in the price list's own arithmetic."""

    def worth(design: Design) -> float:
        return STOCK.appraisers[rules].value(STOCK.fighter(unit := design.trooper())) / STOCK.unit_points(unit)

    best = Design()
    for _ in range(steps):
        best = max(best, mutated(best, rng)._replace(vehicle=()), key=worth)
    return best


def fight(design: Mix, map: str, number: int, seed: int) -> bool:
    """Battle `number` of a series that goes round the rulebooks, the stock squads and the ends."""
    rules, side = RULEBOOK_NAMES[number % len(RULEBOOK_NAMES)], (number + number // len(SQUADS)) % 2
    squads = [design.squad(), STOCK.squads[SQUADS[number % len(SQUADS)]]]
    scenario = with_squads(_load(map), squads[::-1] if side else squads)
    return bool(simulate(scenario, 1, rules=rules, seed=seed + number, jobs=1).wins[side])


def series(name: str, design: Mix, battles: int, seed: int, map: str, executor: Executor) -> int:
    """Prints a row of the table, and returns the wins."""
    won = list(executor.map(fight, *zip(*product([design], [map], range(battles), [seed]), strict=True)))
    squad, (low, high) = design.squad(), wilson_interval(sum(won), battles)
    each = (won[place :: len(RULEBOOK_NAMES)] for place in range(len(RULEBOOK_NAMES)))
    cells = [f"{len(squad.units)}, {STOCK.squad_points(squad)}", *(f"{sum(w)}/{len(w)}" for w in (*each, won))]
    print(f"| {name} | {' | '.join(cells)} | {low * 100:.0f}-{high:.0%} |", flush=True)
    return sum(won)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="saddle")
    parser.add_argument("--only", nargs="+", help="the first designs to try, by name; by default all")
    parser.add_argument("--battles", type=int, default=24, help="for each candidate")
    parser.add_argument("--rounds", type=int, default=3, help="of selection and mutation")
    parser.add_argument(
        "--final", type=int, default=48, help="fresh battles for the best, whose own score is flattered"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cpu_count())
    options = parser.parse_args()
    rng = Random(options.seed)
    alike = EXTREMES | {f"paper-{rules}": best_on_paper(rules, rng) for rules in RULEBOOK_NAMES}
    designs = {name: Mix((design,)) for name, design in alike.items()} | MIXES
    designs = {name: design for name, design in designs.items() if name in (options.only or designs)}
    wins: dict[str, int] = {}
    print(f"| Design | Units, points | {' | '.join(RULEBOOK_NAMES)} | All | 95% interval |")
    print("|---" * (len(RULEBOOK_NAMES) + 4) + "|")
    with worker_pool(options.jobs) as pool:
        size = len(designs)
        for generation in range(options.rounds + 1):
            for name in sorted(wins, key=wins.__getitem__, reverse=True)[: (size + 1) // 2]:
                designs[f"{name}/{generation}"] = remixed(designs[name], rng)
            for name, design in designs.items():
                if name not in wins and design.legal:
                    wins[name] = series(name, design, options.battles, options.seed, options.map, pool)
        best = max(wins, key=wins.__getitem__)
        if options.final:
            series(f"{best}, afresh", designs[best], options.final, options.seed + options.battles, options.map, pool)
    print(f"\nBest: {designs[best]}")


if __name__ == "__main__":
    main()
