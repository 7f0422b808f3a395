from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.checks.advice import unit_advice
from game.content.errors import ContentError
from game.content.io.files import parse_toml
from game.content.library import load_library, stock_catalogue
from game.content.schema.catalogue import Squad, Trooper
from game.content.squads import read_squad, save_squad, saved_squad, squad_folder, squad_text
from tests.content.mods.helpers import written

SAMPLE = Path(__file__).parent / "samples" / "squad-1.toml"


def squad_of(**unit):
    return read_squad({"units": [unit]}, stock_catalogue(), "team.toml")


def called(name):
    return read_squad({"name": name, "units": [{}]}, stock_catalogue(), "")


def opened(path):
    folder = squad_folder()
    folder.mkdir(parents=True, exist_ok=True)
    (copy := folder / path.name).write_bytes(path.read_bytes())
    squad = load_library().catalogue.squads["night-watch"]
    copy.unlink()
    return squad


def test_the_first_squad_format_always_opens():
    squad = opened(SAMPLE)
    zoe, blob = squad.units
    assert (squad.name, squad.title, squad.vehicles) == ("night-watch", "Night Watch", ("ground-cycle",))
    assert (zoe.name, zoe.species, zoe.reaction, zoe.rage, zoe.holstered) == ("Zoë", "yazirian", 65, 50, True)
    assert zoe.skills == {"beam": 3, "martial-arts": 2}
    assert zoe.gear == ("ke-2000", "skeinsuit", "frag-grenade", "frag-grenade")
    assert (blob.name, blob.limbs, blob.vip) == ("<img src=x>", 6, True)


@pytest.mark.parametrize(
    "typed", ["3 x frag-grenade", "3x Frag Grenade", "3×frag-grenade", "frag-grenade x3", "3 frag grenades"]
)
def test_a_count_may_be_written_in_any_usual_way(typed):
    assert squad_of(gear=[typed]).units[0].gear == ("frag-grenade",) * 3


def test_keys_and_names_are_read_in_any_case_and_gear_by_its_title():
    squad = squad_of(Species="VRUSK", Skills={"Martial Arts": 2}, GEAR=["Ke-1500 laser long pistol", "TD 19"])
    assert squad.units == (
        Trooper(name="Unit 1", species="vrusk", skills={"martial-arts": 2}, gear=("ke-1500", "td-19")),
    )
    assert (squad.name, squad.title) == ("team", "Team")


def test_faults_in_figures_and_in_names_are_listed_together():
    with pytest.raises(ContentError) as caught:
        squad_of(luck=0, species="vrisk", gear=["auto-rifel", "999999999 x knife"])
    assert sorted(map(str, caught.value.faults)) == [
        'team.toml: units[1].gear: "999999999 x knife" is more than the limit of 100',
        'team.toml: units[1].gear: unknown gear "auto-rifel"; did you mean "auto-rifle"?',
        "team.toml: units[1].luck: must be at least 1, not 0",
        'team.toml: units[1].species: unknown species "vrisk"; did you mean "vrusk"?',
    ]


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        ({"gear": ["skeinsuit", "gridsuit"]}, "only one suit"),
        ({"name": "\x1b[2J"}, "one line"),
        ({"name": " "}, "one line"),
        ({"luck": 1, "Luck": 2}, 'unknown key "Luck"'),
    ],
)
def test_an_impossible_unit_is_refused(unit, cause):
    with pytest.raises(ContentError, match=cause):
        squad_of(**unit)


def test_a_saved_squad_comes_back_the_same_and_is_in_the_library():
    squad = opened(SAMPLE)
    path = save_squad(squad)
    assert squad == load_library().catalogue.squads["night-watch"]
    assert saved_squad("Night Watch") == path
    assert saved_squad("rangers") is None


@given(st.text())
def test_any_text_survives_being_written(text):
    squad = Squad(name="a", title=text, units=(Trooper(name=text),))
    assert parse_toml(squad_text(squad), "") == {"kind": "squad", "name": "a", "title": text, "units": [{"name": text}]}


def test_no_name_leaves_the_folder_or_takes_another_squads_file():
    names = ["../../out", "out", "a/b", "a\\b", "a b", "CON", "...", "???", "Отряд", "😀" * 60, "𠀀" * 60]
    paths = [save_squad(called(name)) for name in names]
    assert len(set(paths)) == len(names)
    assert {path.parent for path in paths} == {squad_folder()}
    assert {called(name).name for name in names} <= set(load_library().catalogue.squads)


def test_saving_again_replaces_the_squads_own_file_whatever_it_is_called():
    written(squad_folder(), {"mine.toml": 'kind = "squad"\nname = "Owls"\n[[units]]\n[[units]]'})
    assert save_squad(called("owls")).name == "mine.toml"
    assert len(load_library().catalogue.squads["owls"].units) == 1


def test_saving_never_writes_over_a_broken_file():
    written(squad_folder(), {"owls.toml": "half an evening's work ["})
    assert save_squad(called("owls")).name == "owls-2.toml"
    assert (squad_folder() / "owls.toml").read_text() == "half an evening's work ["


def test_a_failed_save_says_why(data_folder):
    data_folder.write_text("a file where the folder should be")
    with pytest.raises(ContentError, match="cannot be saved"):
        save_squad(called("owls"))


@pytest.mark.parametrize(
    ("unit", "advice"),
    [
        ({"strength": 19, "gear": ["backpack"]}, ["Encumbered: carries 10 kg, and can manage 9.5."]),
        ({"strength": 20, "gear": ["backpack"]}, []),
        ({"gear": ["2 x knife"]}, ["Knife: untrained without the melee skill."]),
        ({"gear": ["inertia-screen"]}, ["Inertia screen: needs a power pack."]),
        ({"gear": ["missile-1"], "skills": {"missiles": 1}}, ["Missile I: needs a launcher."]),
        ({"gear": ["tube-cluster"], "skills": {"missiles": 1}}, ["Tube cluster: no missiles to fire."]),
        (
            {"gear": ["auto-rifle"], "skills": {"projectile": 1}, "species": "ifshnit"},
            ["Auto-rifle: no Ifshnit can use it."],
        ),
    ],
)
def test_a_legal_but_odd_sheet_gets_advice(unit, advice):
    assert unit_advice(squad_of(**unit).units[0], stock_catalogue()) == advice
