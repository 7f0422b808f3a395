"""Casting: whom an event or an epilogue can be about, from the roster and its history."""

from collections.abc import Callable, Iterator

from game.campaign.company.bonds import battles_together, can_bond
from game.campaign.state import Campaign, DeedKind, Person
from game.content.campaign.events import Casting, Who

Cast = tuple[Person, ...]


def casts(campaign: Campaign, casting: Casting, lately: bool = True) -> Iterator[Cast]:
    """Each person aboard who fits, with the second person if there is one. `lately` looks only at the last battle."""
    for person in campaign.company.roster:
        wanted = (casting.roles, person.role), (casting.species, person.trooper.species), (casting.traits, person.trait)
        if all(own in names for names, own in wanted if names) and not (lately and person.away):
            yield from _casts_of(campaign, casting.who, person, lately)


def _casts_of(campaign: Campaign, who: Who, person: Person, lately: bool) -> Iterator[Cast]:
    company, numbers = campaign.company, campaign.tables.casting
    deeds = [deed for deed in person.deeds if not lately or deed.battle == len(company.history) - 1]

    def did(*kinds: DeedKind) -> bool:
        return any(deed.kind in kinds for deed in deeds)

    def saved(other: Person) -> bool:
        return any(deed.kind == "saved" and deed.other == other.id for deed in deeds)

    def comrades(other: Person) -> bool:
        return can_bond(campaign, person, other) and battles_together(person, other) >= numbers.comrades

    def mourns(other: Person) -> bool:
        fresh = not lately or any(deed.battle == len(company.history) - 1 for deed in other.deeds[-1:])
        return fresh and battles_together(person, other) > 0

    alone: dict[Who, Callable[[], object]] = {
        "anyone": lambda: True,
        "fought": lambda: did("fought"),
        "wounded": lambda: person.wounds >= numbers.wounded,
        "scarred": lambda: person.scars and person.scars[-1] != campaign.tables.bond.grief,
        "fell": lambda: did("fell", "carried"),
        "freed": lambda: did("freed"),
        "rookie": lambda: person.battles <= 1 and person.level <= campaign.act.recruit_level,
        "veteran": lambda: person.battles >= numbers.veteran,
        "hero": lambda: sum(deed.felled for deed in deeds) >= (numbers.hero if lately else numbers.lifelong_hero),
        "benched": lambda: not did("fought", "freed") and not person.wounds,
    }
    paired: dict[Who, tuple[list[Person], Callable[[Person], bool]]] = {
        "comrades": (company.roster, comrades),
        "bonded": (company.roster, lambda other: other.id == person.bond),
        "saviour": (company.roster, saved),
        "bereaved": (company.dead, lambda other: other.id == person.bond),
        "mourner": (company.dead, mourns),
        "captive": (company.captives, lambda other: True),
    }
    if who in paired:
        others, fits = paired[who]
        yield from ((person, other) for other in others if fits(other) and not (lately and other.away))
    elif alone[who]():
        yield (person,)


def epilogues(campaign: Campaign) -> dict[int, tuple[str, Cast]]:
    """By id, the line that ends each survivor's story. Earlier lines go first, and a bonded pair shares one."""
    won, told = campaign.company.ending == "won", dict[int, tuple[str, Cast]]()
    lines = {key: line for key, line in campaign.tables.epilogues.items() if line.victory in (None, won)}

    def untold(cast: Cast, line: Casting) -> bool:
        return all(person.id not in told for person in (cast if line.who == "bonded" else cast[:1]))

    for key, line in lines.items():
        if cast := next((cast for cast in casts(campaign, line, lately=False) if untold(cast, line)), None):
            told |= {person.id: (key, cast) for person in (cast if line.who == "bonded" else cast[:1])}
    for key, line in reversed(lines.items()):
        for cast in casts(campaign, line, lately=False):
            told.setdefault(cast[0].id, (key, cast))
    return told
