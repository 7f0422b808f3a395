"""Schemes: the moves that each faction makes while the company is elsewhere, and what they cost the colony."""

from collections import Counter
from collections.abc import Collection, Iterable

from game.campaign.state import Campaign, Contract, Page, Stake
from game.content.campaign.schema import Move


def scheming(campaign: Campaign) -> list[str]:
    """The factions whose schemes go on, furthest on first."""
    states = campaign.company.factions
    names = [name for name, faction in campaign.tables.factions.items() if faction.moves and not states[name].broken]
    return sorted(names, key=lambda name: (-len(states[name].moves), len(states[name].foiled)))


def foremost(campaign: Campaign) -> str:
    """Whose scheme is furthest on. Once all are broken, a faction that had none, or else whose got furthest."""
    states = campaign.company.factions
    return next(iter(scheming(campaign)), None) or max(
        states, key=lambda k: (not states[k].broken, len(states[k].moves))
    )


def moves_made(campaign: Campaign, faction: str) -> list[Move]:
    return [campaign.tables.factions[faction].moves[name] for name in campaign.company.factions[faction].moves]


def next_stake(campaign: Campaign, faction: str, taken: Collection[Stake] = ()) -> Stake:
    """A move that it has not tried, or else the one that was foiled longest ago. Each run has its own order."""
    state = campaign.company.factions[faction]
    busy = {*state.moves, *(stake.move for stake in taken if stake.faction == faction)}
    fresh = campaign.dice(f"moves {faction}").shuffled(campaign.tables.factions[faction].moves)
    order = (*(name for name in fresh if name not in state.foiled), *state.foiled)
    return Stake(faction=faction, move=next((name for name in order if name not in busy), ""))


def spare_stake(campaign: Campaign, faction: str) -> Stake:
    """One that no offer is about."""
    return next_stake(campaign, faction, [offer.stake for offer in campaign.company.offers if offer.stake])


def lapsing(campaign: Campaign, taken: Contract) -> list[Stake]:
    """What the factions gain if the company takes this offer, even if it wins."""
    others = (offer.stake for offer in campaign.company.offers if offer is not taken and offer != taken)
    return [] if taken.side_job else [stake for stake in others if stake]


def hope_cost(campaign: Campaign, stakes: Iterable[Stake]) -> int:
    """A scheme costs hope at certain of its moves, and whenever it has none left to make."""
    made = Counter({name: len(state.moves) for name, state in campaign.company.factions.items()})
    cost = 0
    for stake in stakes:
        made[stake.faction] += bool(stake.move)
        cost += not stake.move or made[stake.faction] in campaign.tables.enemy.hope_moves
    return cost


def advance(campaign: Campaign, stakes: Collection[Stake]) -> int:
    """Makes these moves. Returns the hope that they cost, for the caller to take."""
    company, cost = campaign.company, hope_cost(campaign, stakes)
    for stake in stakes:
        state = company.factions[stake.faction]
        if stake.move and stake.move not in state.moves:
            state.moves.append(stake.move)
            state.foiled = [name for name in state.foiled if name != stake.move]
        company.story.append(Page(kind="move", day=company.day, faction=stake.faction, key=stake.move))
    return cost


def foil(campaign: Campaign, stake: Stake) -> None:
    state = campaign.company.factions[stake.faction]
    if stake.move:
        state.moves = [name for name in state.moves if name != stake.move]
        state.foiled = [*(name for name in state.foiled if name != stake.move), stake.move]
