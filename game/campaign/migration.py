"""Brings a campaign of format 1 under today's rules, with its people, gear, money, history and replays whole.

It gets today's tables, and keeps what its mods did: the entries that they added, and the figures that they changed.
"""

import json
from typing import Any

from game.campaign.company import market
from game.campaign.company.growth import give_first_talent
from game.campaign.file_checks import campaign_problems
from game.campaign.offers import new_offers
from game.campaign.state import Campaign, Company
from game.campaign.tables import load_tables
from game.content.campaign.reading import STOCK_FOLDER
from game.content.campaign.retired import RENAMED_ROLES
from game.content.checks.consistency import catalogue_faults, faults_from
from game.content.errors import ContentError, Fault
from game.content.io.validation import validate_json
from game.content.library import Library, stock_catalogue
from game.content.mods.merge import deep_merge

Json = dict[str, Any]
_OPEN_TABLES = (
    "difficulties", "upgrades", "names", "roles", "traits", "perks", "factions", "setbacks", "contracts", "grounds",
    "weather",
)  # fmt: skip
_STOCK_FIGURES = STOCK_FOLDER / "format-1-figures.json"
"""The whole numbers of the tables of format 1, without mods."""
_FINALE_KEYS = ("title", "description", "faction", "won", "lost", "edge", "size")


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
    market.restock(campaign)
    if company.offers:
        company.offers = new_offers(campaign)


def _converted(old: Json) -> Json:
    stock = stock_catalogue()
    today, maps = load_tables(Library(stock))
    tables = today.model_dump(mode="json")
    _keep_changed_figures(tables, old["tables"], json.loads(_STOCK_FIGURES.read_bytes()))
    was = old["tables"] | {
        "roles": {key: role for key, role in old["tables"]["roles"].items() if key not in RENAMED_ROLES}
    }
    for name, faction in was["factions"].items():
        if name in tables["factions"]:
            tables["factions"][name]["units"] = _joined(tables["factions"][name]["units"], faction["units"])
    for key in _OPEN_TABLES:
        tables[key] = _joined(tables[key], was[key])
    for act in was["acts"].values():
        if (name := act["finale"]["map"]) not in maps:
            maps[name] = old["maps"][name]
            tables["missions"][name] = {key: act["finale"][key] for key in _FINALE_KEYS} | {"dealt": True}
            tables["factions"][act["finale"]["faction"]]["finale"] = name
    # Its next battles are fought on today's maps, which need the numbers that have been added since.
    catalogue = deep_merge(stock.model_dump(mode="json"), old["catalogue"])
    companies = {key: old[key] and _company(old[key], old, tables) for key in ("company", "checkpoint")}
    return old | companies | {"tables": tables, "catalogue": catalogue, "maps": maps}


def _keep_changed_figures(today: Json, old: Json, stock: Json) -> None:
    for key in today.keys() & old.keys() & stock.keys():
        if isinstance(today[key], dict) and isinstance(stock[key], dict):
            _keep_changed_figures(today[key], old[key] or {}, stock[key])
        elif isinstance(today[key], int) and old[key] != stock[key]:
            today[key] = old[key]


def _joined(today: Json, old: Json) -> Json:
    return today | {key: entry for key, entry in old.items() if key not in today}


def _company(old: Json, campaign: Json, tables: Json) -> Json:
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
        key: [_person(p, old, was) for p in old[key]] for key in ("roster", "captives", "dead", "recruits")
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
    # A mod may have had more acts or fewer. The last is still the last.
    last = len(tables["acts"]) - 1
    company["act"] = last if old["act"] == len(was["acts"]) - 1 else min(old["act"], last - 1)
    # As many defeats from the end as it was, or more.
    room = tables["difficulties"][campaign["difficulty"]]["hope"] - was["difficulties"][campaign["difficulty"]]["hope"]
    company["hope"] = old["hope"] and old["hope"] + max(0, room)
    return company | {"at": tables["story"]["start"]}


def _person(old: Json, company: Json, was: Json) -> Json:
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
    return old | {"trooper": trooper, "role": RENAMED_ROLES.get(old["role"], old["role"]), "deeds": deeds}


def _dismissed(company: Json, tables: Json) -> list[Json]:
    """Format 1 kept nothing of them but their names and species in the history."""
    known = {person["id"] for key in ("roster", "captives", "dead") for person in company[key]}
    gone = {each["id"]: each for debrief in company["history"] for each in debrief["people"] if each["id"] not in known}
    rest = {"role": tables["company"]["standard_role"], "trait": next(iter(tables["traits"]))}
    return [
        {"id": id, "trooper": {"name": each["name"], "species": each["species"]}} | rest for id, each in gone.items()
    ]
