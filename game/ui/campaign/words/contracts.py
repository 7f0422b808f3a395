"""The words for a contract: what it would stop, what it pays, what it lets through, and what came of it."""

from collections.abc import Sequence

from game.campaign import offers, run
from game.campaign.company import wounds
from game.campaign.enemy import schemes
from game.campaign.state import Campaign, Contract, Debrief, Stake
from game.language import listed, tr, trn
from game.ui.campaign.words.labels import (
    credits_text,
    days_text,
    dotted,
    faction_name,
    leader_name,
    parts_text,
    signed,
)
from game.ui.campaign.words.people import captive_text


def hope_text(amount: int) -> str:
    return tr("Hope {amount}", amount=signed(amount))


def gain_title(campaign: Campaign, stake: Stake) -> str:
    return tr(campaign.tables.factions[stake.faction].moves[stake.move].title)


def gain_text(campaign: Campaign, stake: Stake) -> str:
    """What the faction gets by it."""
    faction = faction_name(campaign, stake.faction)
    if not stake.move:
        return tr("{faction} has nothing left to gain, and turns on the settlers.", faction=faction)
    effect = tr(campaign.tables.factions[stake.faction].moves[stake.move].description)
    return tr("{faction} gains “{gain}”. {effect}", faction=faction, gain=gain_title(campaign, stake), effect=effect)


def move_story(campaign: Campaign, stake: Stake) -> str:
    moves = campaign.tables.factions[stake.faction].moves
    return tr(moves[stake.move].done) if stake.move else ""


def cost_lines(campaign: Campaign, stakes: Sequence[Stake]) -> list[str]:
    lines, cost = [gain_text(campaign, stake) for stake in stakes], schemes.hope_cost(campaign, stakes)
    return [*lines, *([trn("The colony loses {count} hope.", "The colony loses {count} hope.", cost)] if cost else [])]


def aim_of(campaign: Campaign, contract: Contract) -> tuple[str, str]:
    """What a victory would achieve: in a few words, and in a sentence."""
    faction, leader = campaign.tables.factions[contract.faction], leader_name(campaign, contract.faction)
    if held := run.captives_in(campaign, contract):
        soonest = min(held, key=lambda person: person.captured_on)
        return tr("Frees {names}", names=listed(person.shown_name for person in held)), captive_text(campaign, soonest)
    if contract.showdown and campaign.last_act:
        return tr("The last battle"), tr("It decides the campaign. Every leader who is still at large will be there.")
    if contract.showdown:
        gains = listed(tr(move.title) for move in schemes.moves_made(campaign, contract.faction))
        return tr("Breaks their scheme"), tr("You will meet: {gains}.", gains=gains) if gains else tr(faction.scheme)
    if (stake := contract.stake) and stake.move:
        later = tr("If not stopped: {effect}", effect=tr(faction.moves[stake.move].description))
        return tr("Stops their plan: {gain}", gain=gain_title(campaign, stake)), later
    if stake:
        return tr("Shields the settlers"), tr("Their scheme is complete, so each contract that lapses costs hope.")
    if contract.side_job:
        return tr("Pays the bills"), tr("The schemes wait for it, and no hope hangs on it.")
    if contract.type and campaign.tables.contracts[contract.type].leader:
        return tr("Finishes {leader}", leader=leader), tr("A leader who is left at large comes to the last battle.")
    return tr("Pays well"), tr("It stops no scheme.")


def contract_text(campaign: Campaign, contract: Contract) -> str:
    tables, faction = campaign.tables, campaign.tables.factions[contract.faction]
    if contract.mission:
        return tr(tables.missions[contract.mission].description)
    if contract.showdown and faction.hunt:
        return tr(faction.hunt)
    kind, stake = tables.contracts[contract.type], contract.stake
    lines = [tr(faction.moves[stake.move].plan if stake and stake.move else kind.description)]
    # The aim tells of the captive who has least time.
    held = sorted(run.captives_in(campaign, contract), key=lambda person: person.captured_on)
    lines += [captive_text(campaign, person) for person in held[1:]]
    if kind.setback and kind.setback not in campaign.company.factions[contract.faction].setbacks:
        lines.append(tr("After a victory: {setback}", setback=tr(tables.setbacks[kind.setback].description)))
    return "\n".join(lines)


def rewards_text(campaign: Campaign, contract: Contract) -> str:
    if contract.showdown and campaign.last_act:
        return ""
    recruit = contract.recruit and tr("Recruit: {role}", role=tr(campaign.tables.roles[contract.recruit].title))
    return dotted(
        [
            credits_text(contract.pay),
            parts_text(campaign, contract.faction, contract.parts) if contract.parts else "",
            hope_text(contract.hope) if contract.hope else "",
            contract.loot and tr(campaign.catalogue.title(contract.loot)),
            recruit,
        ]
    )


def ground_text(campaign: Campaign, contract: Contract) -> str:
    if contract.mission:
        return tr("Showdown") if contract.showdown else tr("Written mission")
    weather = campaign.tables.weather.get(contract.weather)
    return dotted([tr(campaign.tables.grounds[contract.ground].title), tr(weather.title) if weather else ""])


def terms_of(campaign: Campaign, contract: Contract) -> dict[str, tuple[str, str]]:
    """By label: the figure, and what it means."""
    salvage, risk = contract.salvage + campaign.bonus("salvage"), offers.hope_at_risk(campaign, contract)
    pay = tr(
        "For a victory. A defeat pays at most {percent}% of it, by how much was done.",
        percent=campaign.tables.offers.advance,
    )
    terms = {
        tr("Victory"): (rewards_text(campaign, contract) or tr("Everything"), pay),
        tr("Salvage"): (
            trn("{count} item", "{count} items", salvage),
            tr("The dearest of what the enemy leaves on a field that you hold. Each side goal brings a rare item too."),
        ),
        tr("Travel"): (
            days_text(wounds.travel_days(campaign, contract)),
            tr("Wounds mend on the way, and the enemy grows with the calendar."),
        ),
    }
    if contract.showdown and campaign.last_act:
        return terms | {tr("Defeat"): (tr("The end"), tr("This battle decides the campaign."))}
    risk += schemes.hope_cost(
        campaign, [*(lapsing := schemes.lapsing(campaign, contract)), *filter(None, [contract.stake])]
    )
    risk -= schemes.hope_cost(campaign, lapsing)
    tip = tr("A defeat also lets their move through. When no hope is left, the campaign is lost.")
    return terms | {tr("Defeat"): (hope_text(-risk) if risk else tr("Hope holds"), tip)}


def outcome_story(campaign: Campaign, debrief: Debrief) -> str:
    """What the battle meant, in the story's words."""
    contract, faction = debrief.contract, campaign.tables.factions[debrief.contract.faction]
    if contract.mission:
        mission = campaign.tables.missions[contract.mission]
        return tr(mission.won if debrief.won else mission.lost)
    return tr(faction.broken) if contract.showdown and debrief.won else ""


def consequences(campaign: Campaign, debrief: Debrief) -> list[str]:
    """All that came of a battle, beside its pay, salvage, casualties and lapsed contracts."""
    tables, company, contract = campaign.tables, campaign.company, debrief.contract
    faction, lines = faction_name(campaign, contract.faction), []
    if debrief.won and contract.showdown:
        lines.append(tr("{faction}: the scheme is broken.", faction=faction))
    elif debrief.won and contract.stake and contract.stake.move:
        lines.append(tr("{faction} is denied “{gain}”.", faction=faction, gain=gain_title(campaign, contract.stake)))
    for name, fate in debrief.leaders.items():
        leader = leader_name(campaign, name)
        finished = fate == "finished"
        lines.append(
            tr("{leader} is finished for good.", leader=leader) if finished else tr("{leader} got away.", leader=leader)
        )
    if debrief.setback:
        setback = tables.setbacks[debrief.setback]
        lines.append(tr("{faction}: {setback}", faction=faction, setback=tr(setback.description)))
    if debrief.vehicle_lost:
        lines.append(tr("Lost: {vehicle}.", vehicle=tr(campaign.catalogue.title(debrief.vehicle_lost))))
    for first, second in debrief.bonds:
        names = {"name": company.person(first).shown_name, "other": company.person(second).shown_name}
        lines.append(tr("{name} and {other} have formed a bond.", **names))
    lines += [
        tr("Time has run out for {name}, who will not come home.", name=company.person(id).shown_name)
        for id in debrief.missing
    ]
    return lines + [
        tr("{name} has joined the company.", name=company.person(id).shown_name) for id in debrief.volunteers
    ]
