"""Talents as data: the stock set, and those of a mod."""

from collections import Counter

import pytest

from game import ContentError, UseTalent
from game.content.library import load_library, stock_catalogue
from game.content.schema.catalogue import Trooper
from tests.arena import Arena

STOCK = stock_catalogue()
MOD = """
kind = "gear"
[talents.flash-bang]
roles = ["Breacher"]
points = 6
charges = 2
aim = "square"
range = 12
radius = 3
inflict = { condition = "stunned", turns = 1 }
"""


def modded(tmp_path, text):
    (tmp_path / "mod.toml").write_text(text)
    return load_library([tmp_path / "mod.toml"]).catalogue


def test_each_role_has_a_choice_and_each_faction_has_specialists_and_a_boss():
    roles = Counter(role for talent in STOCK.talents.values() for role in talent.roles)
    assert set(roles) == {"gunner", "marksman", "breacher", "scout", "medic", "leader"} and min(roles.values()) >= 5
    for faction in ("cinder-pack", "meridian-assay", "the-coil"):
        kinds = [kind for kind in STOCK.specialists.values() if kind.faction == faction]
        (boss,) = (kind for kind in kinds if kind.second_phase)
        assert {kind.name for kind in kinds} - {boss.name} <= {unit.kind for unit in STOCK.squads[faction].units}
        assert len(kinds) > 3 and any(STOCK.talents[name].escape for name in boss.talents)


def test_the_player_squads_hold_every_talent_of_every_role_and_the_default_squads_none():
    def held(*squads):
        return {name for squad in squads for unit in STOCK.squads[squad].units for name in STOCK.talents_of(unit)}

    assert held("wardens", "pathfinders") == {name for name, talent in STOCK.talents.items() if talent.roles}
    assert not held("rangers", "raiders")


def test_a_mods_talent_is_priced_and_played(tmp_path):
    catalogue = modded(tmp_path, MOD)
    plain, trained = (catalogue.unit_points(Trooper(name="a", talents=names)) for names in ((), ("flash-bang",)))
    assert trained - plain == 6
    arena = Arena("a....A", catalogue=catalogue, a={"talents": ["flash-bang"]}).turn(a=UseTalent("flash-bang", (5, 0)))
    assert arena["A"].has("stunned")


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("charges = 2", "", "cooldown", "needs charges or a cooldown"),
        ("range = 12", "", "range", "at least 2 m"),
        ("inflict =", "# ", "name", "at least one effect"),
        ("radius = 3", 'harm = "mortar-shel"', "harm", "mortar-shell"),
        ("radius = 3", "raduis = 3", "raduis", "radius"),
        ("radius = 3", 'timing = "lane"', "timing", "a lane has shots"),
        ("Breacher", "Breecher", "roles", "breacher"),
    ],
)
def test_a_faulty_talent_names_its_place_and_cause(tmp_path, old, new, place, cause):
    with pytest.raises(ContentError) as raised:
        modded(tmp_path, MOD.replace(old, new))
    (fault,) = raised.value.faults
    assert f"talents.flash-bang.{place}" in fault.place and cause in fault.cause


def test_a_squad_names_talents_and_kinds_as_people_type_them(tmp_path):
    squad = 'kind = "squad"\nname = "mine"\n[[units]]\nkind = "Scout"\ntalents = ["Sensor Ping"]\n'
    (unit,) = modded(tmp_path, squad).squads["mine"].units
    assert (unit.kind, unit.talents) == ("scout", ("sensor-ping",))
    with pytest.raises(ContentError, match=r"unknown talent.*sensor-ping"):
        modded(tmp_path, squad.replace("Ping", "Pong"))
