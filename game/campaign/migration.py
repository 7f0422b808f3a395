"""Brings a campaign of format 1 under today's rules, with its people, gear, money, history and replays whole."""

import json
from typing import Any

from game.campaign.company.growth import give_first_talent
from game.campaign.file_checks import campaign_problems
from game.campaign.migrated_tables import Json, migrated_tables
from game.campaign.offers import new_offers
from game.campaign.shop import restock
from game.campaign.state import Campaign, Company
from game.content.checks.consistency import catalogue_faults, faults_from
from game.content.errors import ContentError, Fault
from game.content.io.validation import validate_json
from game.content.library import stock_catalogue
from game.content.mods.merge import deep_merge


def from_format_1(old: Any, file: str) -> Campaign:
    """Raises ContentError."""
    try:
        stored = _converted(old)
    except (LookupError, TypeError, AttributeError, ValueError, StopIteration):
        raise ContentError(Fault(file, "campaign", "its parts are not those of a campaign of format 1")) from None
    campaign = validate_json(Campaign, json.dumps(stored), file)
    # The old offers show that it was whole. New ones can be drawn up only from tables that are.
    if faults := catalogue_faults(campaign.catalogue, file) or faults_from(campaign_problems(campaign), file):
        raise ContentError(*faults)
    for company in filter(None, (campaign.checkpoint, campaign.company)):
        _bring_up_to_date(campaign.model_copy(update={"company": company}), company)
    return campaign


def _bring_up_to_date(campaign: Campaign, company: Company) -> None:
    for person in (*company.roster, *company.captives, *company.recruits):
        person.update(kind=campaign.tables.roles[person.role].kind)
        give_first_talent(campaign, person, campaign.dice(f"talent {person.id}"))
    restock(campaign)
    if company.offers:
        company.offers = new_offers(campaign)


def _converted(old: Json) -> Json:
    tables, maps, roles = migrated_tables(old["tables"], old["maps"])
    # Its next battles are fought on today's maps, which need the numbers that have been added since.
    catalogue = deep_merge(stock_catalogue().model_dump(mode="json"), old["catalogue"])
    companies = {key: old[key] and _company(old[key], old, tables, roles) for key in ("company", "checkpoint")}
    return old | companies | {"tables": tables, "catalogue": catalogue, "maps": maps}


def _company(old: Json, campaign: Json, tables: Json, roles: dict[str, str]) -> Json:
    was, history = campaign["tables"], old["history"]
    finales = {act["finale"]["title"]: act["finale"]["map"] for act in was["acts"].values()}

    def contract(offer: Json) -> Json:
        title, rest = offer["title"], {key: value for key, value in offer.items() if key != "title"}
        if offer["type"]:
            return rest | {"place": title.removeprefix(f"{was['contracts'][offer['type']]['title']}: ")}
        return rest | {
            "place": title,
            "mission": finales[title],
            "showdown": True,
            "hope": was["offers"]["hope_won_finale"],
        }

    company = old | {
        key: [_person(p, old, was, roles) for p in old[key]] for key in ("roster", "captives", "dead", "recruits")
    }
    del company["team"]
    company["departed"] = _dismissed(old, tables)
    ids = {result["name"]: result["id"] for debrief in history for result in debrief["people"]}
    ids |= {person["trooper"]["name"]: person["id"] for key in ("roster", "captives", "dead") for person in old[key]}
    company["history"] = [
        debrief
        | {"contract": contract(debrief["contract"])}
        | {"people": [{k: v for k, v in each.items() if k not in ("name", "species")} for each in debrief["people"]]}
        | {key: [ids[name] for name in debrief[key] if name in ids] for key in ("missing", "volunteers")}
        for debrief in history
    ]
    beaten = {
        debrief["contract"]["faction"] for debrief in history if debrief["won"] and not debrief["contract"]["type"]
    }
    company["factions"] = {name: state | {"broken": name in beaten} for name, state in old["factions"].items()}
    company["offers"] = [contract(offer) for offer in old["offers"]]
    company["battle"] = old["battle"] and old["battle"] | {"contract": contract(old["battle"]["contract"])}
    company["story"] = [page | {"kind": "text"} for page in old["story"]]
    # As many defeats from the end as it was, or more.
    room = tables["difficulties"][campaign["difficulty"]]["hope"] - was["difficulties"][campaign["difficulty"]]["hope"]
    company["hope"] = old["hope"] and old["hope"] + max(0, room)
    return company | {"at": tables["story"]["start"]}


def _person(old: Json, company: Json, was: Json, roles: dict[str, str]) -> Json:
    battles = {(debrief["day"], debrief["contract"]["title"]): at for at, debrief in enumerate(company["history"])}
    days = {debrief["day"]: at for at, debrief in enumerate(company["history"])}
    keys = {
        "leader": {faction["leader"]["title"]: name for name, faction in was["factions"].items()},
        "perk": {perk["title"]: name for name, perk in was["perks"].items()},
    }
    deeds = []
    for deed in old["deeds"]:
        battle = days.get(deed["day"]) if deed["kind"] == "leader" else battles.get((deed["day"], deed["subject"]))
        deeds.append(deed | {"battle": battle, "subject": keys.get(deed["kind"], {}).get(deed["subject"], "")})
    trooper = old["trooper"] | {"portrait": old["trooper"]["name"]}
    return old | {"trooper": trooper, "role": roles.get(old["role"], old["role"]), "deeds": deeds}


def _dismissed(company: Json, tables: Json) -> list[Json]:
    """Format 1 kept nothing of them but their names and species in the history."""
    known = {person["id"] for key in ("roster", "captives", "dead") for person in company[key]}
    gone = {each["id"]: each for debrief in company["history"] for each in debrief["people"] if each["id"] not in known}
    rest = {"role": tables["company"]["standard_role"], "trait": next(iter(tables["traits"]))}
    return [
        {"id": id, "trooper": {"name": each["name"], "species": each["species"]}} | rest for id, each in gone.items()
    ]
