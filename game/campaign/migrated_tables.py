"""The tables for a campaign of format 1: today's, with all that its mods added or changed."""

import json
from hashlib import sha256
from typing import Any, NamedTuple

from game.campaign.tables import load_tables
from game.content.campaign.reading import STOCK_FOLDER
from game.content.campaign.retired import RENAMED_ROLES, without_retired
from game.content.library import Library, stock_catalogue

Json = dict[str, Any]
_STOCK_TABLES = STOCK_FOLDER / "format-1-tables.json"
"""The tables of format 1 without mods, and the SHA-256 of each map."""
_MISSION_KEYS = ("title", "description", "faction", "won", "lost", "edge")
_LEAST_SCALE, _MOST_SCALE, _LAST_ACT = 10, 400, 20


class MigratedTables(NamedTuple):
    tables: Json
    maps: dict[str, str]
    roles: dict[str, str]
    """The new keys of the roles that have one."""


def migrated_tables(old: Json, old_maps: dict[str, str]) -> MigratedTables:
    today, maps = load_tables(Library(stock_catalogue()))
    tables, stock = today.model_dump(mode="json"), json.loads(_STOCK_TABLES.read_bytes())
    renamed = _rename_roles(tables, old["roles"], stock["roles"])
    _carry_changes(tables, without_retired(old), stock)
    company = tables["company"]
    company["founders"] = [renamed.get(role, role) for role in company["founders"]]
    company["standard_role"] = renamed.get(role := old["company"]["standard_role"], role)
    for name, ground in old["grounds"].items():
        if tables["grounds"][name]["width"] or tables["grounds"][name]["height"]:
            tables["grounds"][name] |= {"width": ground["width"], "height": ground["height"]}
    for name, act in old["acts"].items():
        _carry_showdown(tables["acts"][name], act["finale"], stock["acts"].get(name, {}).get("finale", {}))
    _carry_finales(tables, maps, [act["finale"] for act in old["acts"].values()], old_maps, stock)
    _fill_ranks(tables)
    return MigratedTables(tables, maps, renamed)


def _carry_changes(today: Json, old: Json, stock: Json) -> None:
    """As a mod's file would: tables key by key, and anything else whole."""
    for key, value in old.items():
        nested = isinstance(value, dict) and isinstance(today.get(key), dict)
        if key not in stock:
            today[key] = today[key] | value if nested else value
        elif nested:
            _carry_changes(today[key], value, stock[key])
        elif value != stock[key]:
            today[key] = value


def _rename_roles(tables: Json, old: Json, stock: Json) -> dict[str, str]:
    """A role stays as it was, with its successor's talents, if a mod changed it or took its successor's key."""
    renamed = {}
    for name, successor in RENAMED_ROLES.items():
        if old[name] == stock[name] and successor not in old:
            renamed[name] = successor
        else:
            tables["roles"][name] = old[name] | {"kind": tables["roles"][successor]["kind"]}
    return renamed


def _carry_showdown(act: Json, finale: Json, stock: Json) -> None:
    """A finale's size, strength and pay are now its act's."""
    changed = {key for key in finale if finale[key] != stock.get(key)}
    grade = act.setdefault("showdown_grade", {})
    if "size" in changed:
        act["showdown_size"] = finale["size"]
    if "strength" in changed:
        grade["strength"] = finale["strength"]
    if "pay" in changed:
        percent = round(100 * finale["pay"] / max(1, act["pay"] * act["showdown_size"]))
        grade["pay"] = max(_LEAST_SCALE, min(_MOST_SCALE, percent))


def _carry_finales(tables: Json, maps: dict[str, str], finales: list[Json], old_maps: Json, stock: Json) -> None:
    """Each is now its faction's. Today's map serves only where the mod kept the map, its faction and its place."""
    missions, last = tables["missions"], {finale["faction"]: finale["map"] for finale in finales}
    shipped = {act["finale"]["map"]: act["finale"] for act in stock["acts"].values()}
    for name in (
        faction["finale"] for key, faction in tables["factions"].items() if key in last and "finale" in faction
    ):
        if name not in old_maps:
            del missions[name], maps[name]
    for finale in finales:
        name, was = finale["map"], shipped.get(finale["map"], {})
        same_map = sha256(old_maps[name].encode()).hexdigest() == stock["maps"].get(name)
        if same_map and finale["faction"] == was["faction"] and last[finale["faction"]] == name:
            missions[name] |= {key: finale[key] for key in _MISSION_KEYS if finale[key] != was[key]}
        else:
            maps[name] = old_maps[name]
            missions[name] = {key: finale[key] for key in (*_MISSION_KEYS, "size")} | {"dealt": True}
    for key, faction in tables["factions"].items():
        name = last.get(key, faction.get("finale"))
        faction["finale"] = name if missions.get(name, {}).get("faction") == key else ""


def _fill_ranks(tables: Json) -> None:
    """Some units have become specialists, and a faction needs a plain one in every act."""
    for faction in tables["factions"].values():
        held_back = {move["unit"] for move in faction.get("moves", {}).values()}
        plain = [unit for key, unit in faction["units"].items() if key not in held_back and not unit.get("kind")]
        for act in range(1, len(tables["acts"]) + 1):
            if not any(unit["first_act"] <= act <= unit["last_act"] for unit in plain):
                plain[0] |= {"first_act": min(act, plain[0]["first_act"]), "last_act": _LAST_ACT}
