import pytest

from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Move, Throw
from game.tactics.combat.shots import ranged_attack
from game.tactics.line_of_sight import field_of_view
from game.words.modifiers import modifier_text
from tests.arena import BEST, Arena


def listed(arena, target=1001):
    """The circumstances of a's shot, without its skill and Dexterity."""
    view = arena.view("a")
    attack = ranged_attack(view, view.units[1], view.figure(target), view.units[1].kit.arms[0])
    return {modifier_text(modifier): modifier.value for modifier in attack.trial.modifiers[3:]}


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("a.....A", {}),
        ("a....=A", {"Hard cover: low cover": -4}),
        ("a....oA", {"Hard cover: window": -4}),
        ("a... .... ...= ...A", {"Hard cover: low cover": -4}),
        ("a=....A", {}),
        ("a..=..A", {}),
        ("a...... .....#A", {"Hard cover: a corner": -4}),
        ("A.....a", {"From behind": 1}),
        ("a..b..A", {"In a crowd": -2}),
        ("ab....A", {}),
        ("a.....A .....BC", {"In a crowd": -2}),
        ("a.....A ......B", {}),
        ("Ba....A C......", {"Surrounded": -1}),
    ],
)
def test_the_ground_and_the_company_set_the_circumstances(grid, expected):
    assert listed(Arena(grid)) == expected


@pytest.mark.parametrize(
    ("tile", "expected"), [("*", {"Soft cover: brush": -2}), ("^", {"Target on higher ground": -1})]
)
def test_what_the_target_stands_on_counts(tile, expected):
    arena = Arena(f"a.....{tile}A")
    assert listed(arena.turn(A=arena.path("A", (6, 0)))) == expected


@pytest.mark.parametrize(("gap", "expected"), [(4, {}), (5, {"Target prone": -2})])
def test_lying_down_protects_only_beyond_ten_metres(gap, expected):
    assert listed(Arena("a" + "." * gap + "A").turn(A=Move(prone=True))) == expected


def test_size_and_load_count():
    assert listed(Arena("a.....A", A={"species": "ifshnit"})) == {"Small target": -2}
    assert listed(Arena("a.....A", A={"species": "ridgeback"})) == {"Large target": 1}
    assert listed(Arena("a..b..A", A={"species": "ridgeback"})) == {"Large, but in a crowd": 0}
    weak = {"strength": 5, "gear": ["auto-rifle"]}
    assert listed(Arena("a.....A", a=weak, A=weak)) == {"Encumbered": -1, "Target encumbered": 1}


def test_crew_are_covered_by_their_vehicle_which_is_a_large_target():
    arena = Arena(
        "a......A ........", vehicles=[ParkedVehicle(type="ground-car", at=(4, 0), heading=4, side=1, crew=1)]
    )
    assert listed(arena) == {"Crew, covered by their vehicle": -3}
    assert listed(arena, 5000) == {"Large target": 1}


def test_a_hidden_unit_makes_no_crowd():
    assert listed(Arena("######B a....A# ######C")) == {}


def test_a_telescopic_sight_moves_a_weapon_up_a_group():
    def band(gear):
        view = Arena("a" + "." * 29 + "A", a=gear).view("a")
        return modifier_text(
            ranged_attack(view, view.units[1], view.units[1001], view.units[1].kit.arms[0]).trial.modifiers[2]
        )

    assert (band(["auto-rifle"]), band(["auto-rifle", "telescopic-sight"])) == ("Medium range", "Short range")


def test_two_smoke_squares_block_a_line_and_one_is_soft_cover():
    thick = Arena("a.......A", a=["auto-rifle", "smoke-grenade"]).load(BEST).turn(a=Throw("smoke-grenade", (4, 0)))
    assert not thick.view("a").enemies
    assert list(thick.truth.terrain.squares(field_of_view(thick.truth, thick["a"])))[-1] == (4, 0)
    thin = Arena("a.......A", a=["auto-rifle", "smoke-grenade"]).load(BEST).turn(a=Throw("smoke-grenade", (8, 0)))
    assert listed(thin) == {"Soft cover: smoke": -2}
