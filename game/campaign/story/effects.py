"""The effects of an event's choice, or of a project: whether they can come about, and bringing them about."""

from collections.abc import Sequence

from game.campaign.company import bonds, wounds
from game.campaign.company.growth import new_recruit
from game.campaign.company.market import free_bunks
from game.campaign.company.people import discharge, enlist
from game.campaign.enemy import schemes
from game.campaign.state import Campaign, Person, Stake
from game.content.campaign.events import Effects


def stake_of(campaign: Campaign, effects: Effects, faction: str) -> Stake | None:
    """The move that the faction would make, or lose."""
    if effects.scheme > 0:
        return schemes.spare_stake(campaign, faction)
    made = campaign.company.factions[faction].moves
    return Stake(faction=faction, move=made[-1]) if effects.scheme and made else None


def hope_change(campaign: Campaign, effects: Effects, faction: str) -> int:
    stake = stake_of(campaign, effects, faction)
    return effects.hope - (schemes.hope_cost(campaign, [stake]) if stake and effects.scheme > 0 else 0)


def affordable(campaign: Campaign, effects: Effects, faction: str) -> bool:
    """Nothing may take the last of the colony's hope."""
    company = campaign.company
    funds = company.credits + effects.credits, company.factions[faction].parts + effects.parts
    return min(funds) >= 0 and company.hope + hope_change(campaign, effects, faction) > 0


def meaningful(campaign: Campaign, effects: Effects, faction: str, people: Sequence[Person]) -> bool:
    """Whether each effect would do what it says."""
    company, first = campaign.company, people[0]
    idle = (
        effects.hope > 0 and company.hope >= campaign.settings.hope,
        effects.recruit and free_bunks(campaign) <= 0,
        effects.mend and not any(person.wounds for person in company.roster),
        effects.scheme and not stake_of(campaign, effects, faction),
        effects.frees and people[-1] not in company.captives,
        effects.perk in first.perks or effects.scar in first.scars,
        effects.cure and not first.scars,
        effects.bond and not bonds.can_bond(campaign, first, people[-1]),
        effects.leaves and len(company.roster) <= campaign.tables.company.fewest,
    )
    return not any(idle)


def apply_effects(campaign: Campaign, effects: Effects, faction: str, people: Sequence[Person]) -> None:
    company, state = campaign.company, campaign.company.factions[faction]
    campaign.change_hope(max(1 - company.hope, hope_change(campaign, effects, faction)))
    company.credits, state.parts = max(0, company.credits + effects.credits), max(0, state.parts + effects.parts)
    company.stores += effects.gear
    if stake := stake_of(campaign, effects, faction):
        if effects.scheme > 0:
            schemes.advance(campaign, [stake])
        else:
            schemes.foil(campaign, stake)
    for person in company.roster:
        person.experience, person.wounds = person.experience + effects.drill, max(0, person.wounds - effects.mend)
    if effects.recruit:
        dice = campaign.dice(f"joins {company.next_id}")
        enlist(campaign, new_recruit(campaign, dice, effects.recruit, campaign.act.recruit_level))
    if people:
        _befall(campaign, effects, people[0], people[-1])


def _befall(campaign: Campaign, effects: Effects, person: Person, other: Person) -> None:
    person.wounds = max(person.wounds, min(campaign.tables.wounds.fallen, person.wounds + effects.wounds))
    person.experience += effects.experience
    person.away = max(person.away, effects.away)
    if effects.frees and other in campaign.company.captives:
        wounds.release(campaign, other)
        wounds.withdraw_needless_rescues(campaign)
    if effects.cure:
        del person.scars[-1:]
    if effects.perk and effects.perk not in person.perks:
        person.perks.append(effects.perk)
    if effects.scar:
        bonds.scar(campaign, person, effects.scar)
    if effects.bond and bonds.can_bond(campaign, person, other):
        bonds.bond(campaign, person, other)
    if effects.leaves and len(campaign.company.roster) > 1:
        discharge(campaign, person)
