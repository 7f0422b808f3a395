import re

import pytest

from game.content.library import stock_catalogue
from tests.content.mods.helpers import gear, modded, refusal

STOCK = stock_catalogue()


def test_an_entry_of_a_known_name_changes_only_what_it_gives(tmp_path):
    rifle = modded(tmp_path, gear("[weapons.auto-rifle]\ncolumn.damage = 99")).weapons["auto-rifle"]
    before = STOCK.weapons["auto-rifle"]
    assert rifle == before.model_copy(update={"column": before.column.model_copy(update={"damage": 99})})


def test_like_inherits_across_files_in_any_order_with_the_mods_own_changes(tmp_path):
    files = gear('[weapons.grandchild]\nlike = "Child"') | {
        "b.toml": 'kind = "gear"\n[weapons.child]\nlike = "knife"\nrate = 7\n[weapons.knife]\npoints = 77'
    }
    weapon = modded(tmp_path, files).weapons["grandchild"]
    assert (weapon.title, weapon.description, weapon.rate, weapon.points, weapon.use) == (
        "Grandchild",
        "",
        7,
        77,
        "melee",
    )


def test_like_nothing_replaces_an_entry_outright(tmp_path):
    assert not modded(tmp_path, gear('[tools.optics]\nlike = ""')).tools["optics"].optics


def test_keys_words_and_dice_are_read_as_people_type_them(tmp_path):
    text = """[Weapons."Большой Меч"]
    Like = "Medium Sword"
    Harm = "SONIC"
    adds-punch = false
    Percentile = { Damage = "2D8 + 1 (3)" }
    pool.damage = 4
    [vehicles.ground-car]
    name = "Jalopy"
    guns = "Pintle Gun"
    """
    catalogue = modded(tmp_path, gear(text))
    sword, car = catalogue.weapons["большой-меч"], catalogue.vehicles["ground-car"]
    assert (sword.title, sword.harm, sword.adds_punch) == ("Большой Меч", "sonic", False)
    assert (sword.percentile.damage, sword.pool.damage) == ("2d8+1(3)", "4")
    assert (car.title, car.guns) == ("Jalopy", ("pintle-gun",))


def test_a_rule_table_changes_only_what_it_gives(tmp_path):
    catalogue = modded(tmp_path, gear("[numbers.shooting.ranges]\na = [1, 2, 3]\n[pool.tiers]\nHard_Cover = 3"))
    assert catalogue.numbers.shooting.ranges == STOCK.numbers.shooting.ranges | {"A": (1, 2, 3)}
    assert catalogue.pool.tiers == STOCK.pool.tiers | {"hard-cover": 3}
    assert catalogue.numbers.movement == STOCK.numbers.movement


def test_missing_rulebook_figures_are_named(tmp_path):
    assert refusal(tmp_path, gear('[weapons.zap]\nskill = "beam"\nharm = "laser"\ncolumn.damage = 5')) == [
        "a.toml: line 2, weapons.zap.percentile: the figures for the percentile rulebook are missing",
        "a.toml: line 2, weapons.zap.pool: the figures for the pool rulebook are missing",
    ]


def test_all_faults_come_at_once_each_against_its_own_file_and_without_echoes(tmp_path):
    files = gear('[weapons.zap]\nlike = "knife"\nraet = 2') | {
        "b.toml": 'kind = "rules"\n[numbers.care]\nburning = "flame"',
        "c.toml": 'kind = "squad"\n[[units]]\ngear = ["zap", "knif"]',
        "d.toml": 'kind = "gera"',
    }
    assert sorted(refusal(tmp_path, files)) == [
        'a.toml: line 4, weapons.zap.raet: unknown key "raet"; did you mean "rate"?',
        'b.toml: line 3, numbers.care.burning: unknown hazard "flame"; did you mean "flames"?',
        'c.toml: line 3, units[1].gear: unknown gear "knif"; did you mean "knife"?',
        'd.toml: line 1, kind: must be "gear", "rules" or "squad", not "gera"; did you mean "gear"?',
    ]


def test_a_flood_of_faults_or_values_is_cut_short(tmp_path):
    flood = refusal(tmp_path, gear("".join(f'[tools.t{number}]\nlike = "no"\n' for number in range(1000))))
    assert (len(flood), flood[-1]) == (101, "a.toml: there are more faults than these 100")
    assert refusal(tmp_path, gear(f"x = [{'1,' * 50_000}]")) == ["a.toml: a file may hold 50000 values at most"]
    unparsed = refusal(tmp_path, gear(f"x = [{'1,' * 250_000}"))
    assert unparsed == ["a.toml: it holds far more than fits in the limits of one file"]


@pytest.mark.parametrize("text", ["[weapons.knife]\npoints = 1", "[numbers]\nturn_limit = 9"])
def test_two_files_of_one_mod_may_not_set_the_same_thing(tmp_path, text):
    (fault,) = refusal(tmp_path, gear(text) | {"b.toml": f'kind = "gear"\n{text}'})
    assert fault.startswith("b.toml") and "a.toml too" in fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[weapon.zap]", 'weapon: unknown table "weapon"; did you mean "weapons"?'),
        ("[[weapons]]", "weapons: must be a table headed [weapons.its-name], not a list"),
        ('[weapons.zap]\nlike = "knif"', 'weapons.zap.like: unknown entry "knif"; did you mean "knife"?'),
        ('[tools.a]\nlike = "b"\n[tools.b]\nlike = "a"', "tools.a.like: these entries are like each other in a circle"),
        ("[tools.Ab]\n[tools.aB]", "tools.ab: this is given twice"),
        ("[tools.knife]", "tools.knife: this name is used in both weapons and tools"),
        ('[weapons.knife]\npool.damage = "1d100"', 'weapons.knife.pool.damage: "1d100" is not dice'),
        ('[weapons.knife]\npool.damage = "lots"', 'weapons.knife.pool.damage: "lots" is not dice'),
        ('[weapons.knife]\npool.damage = "1d 2"', 'weapons.knife.pool.damage: "1d 2" is not dice'),
        ('[weapons.ke-1000]\npool.damage = "7d"', 'weapons.ke-1000.pool.damage: "7d" can be rolled 10 times over'),
        ("[weapons.blaster]\nbursts = true", "weapons.blaster.column.burst: a weapon that fires bursts needs"),
        ("[weapons.blaster]\ndraw = 21", "weapons.blaster.clip: holds 20, but one shot draws 21"),
        ('[vehicles.explorer]\nguns = ["knife"]', 'vehicles.explorer.guns: unknown ranged weapon "knife"'),
        ("[species.human]\nrun = 1", "species.human.run: must be at least as far as its walk"),
        ("[explosives.td-19]\ngrams = 0", "explosives.td-19.grams: a charge needs the weight"),
        ("[numbers.shooting.ranges]\nA = [3, 2, 1]", "numbers.shooting.ranges.A: these must run from least"),
        (
            '[numbers.driving]\nbands = [{ up_to = 15, title = "slow", squares_per_turn = 1 }]',
            "numbers.driving.bands: the last band must reach 200",
        ),
        ("[column]\ndexterity = [[50, 0]]", "column.dexterity: the last step must reach a score of 100"),
    ],
)
def test_what_a_battle_could_not_run_on_is_refused(tmp_path, text, fault):
    assert re.match(rf"a\.toml: line [23], {re.escape(fault)}", refusal(tmp_path, gear(text))[0])
