"""What the pinned, the surprised, an aimer and a performer may not do; and captives, the carried and power packs."""

import pytest

from game.bots import make_bot
from game.content.schema.scenario import ParkedVehicle
from game.model.orders import (
    Aid,
    Board,
    Carry,
    Drive,
    Fire,
    Leave,
    Move,
    Perform,
    Reload,
    Strike,
    Take,
    Throw,
    UseDoor,
    Withdraw,
)
from game.model.stunts import Jump, Tackle
from game.tactics.actions.demolish import Demolish
from game.tactics.combat.melee import melee_attack
from game.tactics.preview.orders import fire_preview
from game.words.modifiers import modifier_text
from game.words.rolls import roll_text
from tests.arena import HIT, MISS, RULES, Arena
from tests.missions import Mission

BY_UNIT = ("percentile", "pool")
CAPTIVE = {"gear": [], "captive": True}


def parked(type, at, **more):
    return [ParkedVehicle(type=type, at=at, **more)]


def melee_by_the_edge(first):
    return Arena("b......A ........ aB......", first=first, vehicles=parked("explorer", (1, 0))).load(then=MISS)


@pytest.mark.parametrize("action", [Withdraw(), Board(5000)])
def test_a_unit_that_sees_itself_pinned_is_refused_a_way_out(action):
    assert melee_by_the_edge(0).refusal("a", action) is None
    assert "pinned in melee by B" in melee_by_the_edge(0).give("B", Strike(1)).refusal("a", action)


@pytest.mark.parametrize("action", [Withdraw(), Board(5000)])
def test_a_unit_pinned_after_it_declared_stays(action):
    arena = melee_by_the_edge(1).turn(a=action, B=Strike(1))
    assert arena["a"].on_foot
    assert [event.detail for event in arena.events("foiled", side=0)] == ["pinned"]
    assert not arena.turn(a=action)["a"].on_foot


@pytest.mark.parametrize("rules", BY_UNIT)
@pytest.mark.parametrize(
    "wish", [Perform("shattering-fugue", 1001), Fire((1001,), aimed=True), Move(((2, 0),), "sprint")]
)
def test_what_takes_the_whole_go_cannot_follow_a_free_act(rules, wish):
    arena = Arena("+a....A", rules, a=["auto-rifle", "shattering-fugue"])
    assert arena.refusal("a", wish) is None
    assert arena.give("a", UseDoor((0, 0))).refusal("a", wish) in (
        "a: That takes the whole turn.",
        "a: A sprint allows no other action.",
    )


@pytest.mark.parametrize("rules", RULES)
def test_a_thrown_weapon_takes_no_careful_aim(rules):
    arena = Arena("a..A", rules, a=["javelin", "bow"])
    assert "thrown weapon" in arena.refusal("a", Fire((1001,), "javelin", aimed=True))
    assert arena.refusal("a", Fire((1001,), "bow", aimed=True)) is None


def test_a_passenger_aims_carefully_only_while_the_vehicle_stands():
    arena = Arena("ab.........A ............ ............", vehicles=parked("ground-car", (0, 1), side=0, crew=2))
    assert arena.refusal("a", Fire((1001,), aimed=True)) is None
    orders = [arena.order("b", Drive(((1, 1), (2, 1)))), arena.order("a", Fire((1001,), aimed=True))]
    with pytest.raises(ValueError, match="from a moving vehicle"):
        arena.battle.submit(orders)


def ambushed(grid, **more):
    arena = Arena(grid, first=1, ambushed=0, a={"gear": ["auto-rifle"], "intuition": 1}, **more)
    assert arena["a"].has("surprised")
    return arena


@pytest.mark.parametrize("action", [Jump((2, 0)), UseDoor((0, 1)), Withdraw()])
def test_the_surprised_may_move_in_any_way_but_not_attack(action):
    arena = ambushed("a~..A +....")
    assert arena.refusal("a", action) is None
    assert "surprised" in arena.refusal("a", Fire((1001,)))


def test_the_surprised_may_get_in_and_out_of_a_vehicle_but_ram_nobody():
    grid = "........... ....A...... a.........B"
    assert ambushed(grid, vehicles=parked("ground-car", (0, 0))).refusal("a", Board(5000)) is None
    arena = ambushed(grid, vehicles=parked("ground-car", (0, 0), side=0, crew=1))
    assert arena.refusal("a", Leave((2, 0))) is None
    assert arena.turn(a=Drive(tuple((x, 0) for x in range(1, 7)))).events("ram") == []
    assert arena.vehicle.square == (6, 0)


@pytest.mark.parametrize("rules", RULES)
def test_a_captive_cannot_be_tackled_or_played_at(rules):
    arena = Arena("a..B...A", rules, first=None, a=["shattering-fugue"], B=CAPTIVE)
    assert "captive" in arena.refusal("a", (Move(((1, 0), (2, 0))), Tackle(1002)))
    assert "captive" in arena.refusal("a", Perform("shattering-fugue", 1002))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("sheet", "rams"), [(CAPTIVE, 0), ([], 1)])
def test_a_vehicle_pushes_a_captive_aside_unhurt(rules, sheet, rams):
    car = parked("ground-car", (0, 0), side=0, crew=1)
    arena = Arena("........... ....B...... a.........A", rules, first=None, vehicles=car, B=sheet)
    assert len(arena.turn(a=Drive(tuple((x, 0) for x in range(1, 7)))).events("ram")) == rams
    assert arena.vehicle.square == (6, 0)


@pytest.mark.parametrize(("sheet", "surrounded"), [(CAPTIVE, False), ([], True)])
def test_captives_surround_nobody(sheet, surrounded):
    arena = Arena("Ba....A C......", B=sheet, C=sheet)
    shot = fire_preview(arena.view("a"), arena["a"], Fire((1001,)))[0]
    assert ("Surrounded" in [modifier_text(modifier) for modifier in shot.trial.modifiers]) == surrounded


def carried_into(vehicle, rules="percentile"):
    """a lifts b, whom A has shot down, and boards."""
    sheets = {"a": ["medkit"], "b": {"gear": [], "wounds": 99, "strength": 100}, "A": ["auto-pistol", "frag-grenade"]}
    arena = Arena("......... ..a...... ..b.....A", rules, vehicles=parked(vehicle, (0, 0)), **sheets)
    assert arena.load(then=HIT, number=min).turn(A=Fire((2,)))["b"].unconscious
    return arena.turn(a=Carry(2)).turn(a=Board(5000))


@pytest.mark.parametrize("rules", BY_UNIT)
def test_one_who_is_carried_shares_the_shelter_of_a_vehicle_and_wakes_in_a_seat(rules, tmp_path):
    arena = carried_into("explorer", rules).reload(tmp_path)
    assert "enclosed" in arena.refusal("A", Fire((2,)))
    before = arena["b"].health.points, arena["b"].health.body
    arena.load(then=HIT).turn(A=Throw("frag-grenade", (2, 0)))
    assert arena.events("explosion") or arena.events("blast")
    assert (arena["b"].health.points, arena["b"].health.body) == before
    woken = arena.turn(a=Aid(2))["b"]
    assert (woken.up, woken.aboard.seat, woken.position.prone) == (True, 1, False)


def test_an_open_seat_does_not_shelter_one_who_is_carried():
    assert carried_into("ground-car").refusal("A", Fire((2,))) is None


def drained(*gear):
    """a has fired away a clip of 20 SEU and a pack of 50."""
    arena = Arena(
        "a......A ........ ........ ........ ........ ........ ########",
        a={"gear": ["ke-2000", *gear], "strength": 100},
        A=[],
    )
    for x in range(7):
        arena.turn(a=Demolish((x, 6), power=10))
    return arena


def test_a_change_of_power_pack_takes_an_action(tmp_path):
    arena = drained("beltpack", "beltpack").reload(tmp_path)
    assert "empty" in arena.refusal("a", Fire((1001,)))
    kit = arena.turn(a=Reload())["a"].kit
    assert (kit.plugged_in, kit.spare_packs, kit.arms[0].loaded, kit.arms[0].clips) == (50, (), 0, 1)
    assert arena.refusal("a", Fire((1001,))) is None
    assert arena.turn(a=Reload())["a"].kit.arms[0].loaded == 20


def test_a_bot_changes_its_pack():
    arena = drained("beltpack", "beltpack").until("a")
    (order,) = make_bot("veteran", 1).decide(arena.view("a"), arena.battle.prompt)
    assert order.action == Reload("ke-2000")


def test_a_pack_from_the_ground_must_be_plugged_in():
    mission = Mission("a.#A", '[[items]]\nat = [1, 0]\ngear = "beltpack"', a='gear = ["ke-2000"]')
    assert mission.turn(a=Take(mission.marker((1, 0))))["a"].kit.plugged_in == 0
    assert mission.turn(a=Reload())["a"].kit.plugged_in == 50


def test_a_screen_drains_the_spare_pack_first():
    arena = Arena("a...A", a=["inertia-screen", "beltpack", "backpack"]).load(then=HIT)
    kit = arena.turn(A=Fire((1,)))["a"].kit
    assert (kit.plugged_in, kit.spare_packs) == (100, (48,))


@pytest.mark.parametrize(("rules", "strength"), [("column", 0), ("percentile", 100), ("pool", 100)])
@pytest.mark.parametrize("weapon", ["stunstick", "shock-gloves", "sonic-sword"])
def test_powered_weapons_lose_the_punch_only_under_column(rules, strength, weapon):
    arena = Arena("aA", rules, a={"gear": [weapon], "strength": 100})
    assert melee_attack(arena.view("a"), arena["a"], arena["A"], Strike(1001, weapon)).blow.strength == strength


def test_a_sonic_sword_adds_its_three_dice_to_half_of_seven():
    arena = Arena("aA", "pool", a={"gear": ["sonic-sword"], "strength": 100}).load(then=HIT)
    (harm,) = arena.turn(a=Strike(1001, "sonic-sword")).events("harm")
    assert roll_text(harm.rolls[-1]).startswith("damage 7d:")
