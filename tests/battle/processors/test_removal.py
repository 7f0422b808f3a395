"""Each mechanic is its processor: take that away, and just that mechanic stops."""

from unittest.mock import patch

import pytest

from game import Battle
from game.battle.ecs import scheduler
from game.content.schema.scenario import ParkedVehicle
from game.model.orders import Drive, Fire, Move, Order, Strike, Throw, Watch
from tests.arena import HIT, MISS, RULES, WIDE, Arena

pytestmark = pytest.mark.parametrize("rules", RULES)
TOUGH = {"stamina": 100, "strength": 100}
CYCLE = ParkedVehicle(type="ground-cycle", at=(0, 0), side=0, crew=1)
EAST = tuple((x, 0) for x in range(1, 6))


def dice(pick):
    """Leaves the initiative die alone, or ties would never end."""
    return lambda faces: None if len(faces) == 10 else pick(faces)


def walking(rules):
    arena = Arena("a.........A", rules).load(then=MISS)
    return arena, {"a": Watch(), "A": Move(((9, 0), (8, 0)))}


def peeking(rules):
    return Arena("a..#... ...#... ...#... ......A", rules), {"a": Move(((0, 1), (0, 2), (0, 3)))}


def ramming(rules):
    return Arena("...A...a ........", rules, vehicles=[CYCLE], A=TOUGH).load(HIT, MISS), {"a": Drive(EAST)}


def crashing(rules):
    return Arena("....#......aA", rules, vehicles=[CYCLE]).load(number=dice(min)), {"a": Drive(EAST)}


def shooting(rules):
    return Arena("a...A", rules, A=TOUGH).load(then=HIT), {"a": Fire((1001,))}


def punching(rules):
    return Arena("aA", rules, A=TOUGH).load(then=HIT), {"a": Strike(1001)}


def throwing(rules):
    arena = Arena("a................A", rules, a=["frag-grenade"]).load(WIDE, number=dice(max))
    return arena, {"a": Throw("frag-grenade", (9, 0))}


def timing(rules):
    return Arena("a..........A", rules, a=["frag-grenade"]), {"a": Throw("frag-grenade", (6, 0), fuse=0)}


def burning(rules):
    arena = Arena("a.....A", rules, a=["incendiary-grenade"], A=TOUGH).load(then=HIT, number=dice(min))
    return arena, {"a": Throw("incendiary-grenade", (6, 0))}


def happenings(stage, rules, without=None):
    arena, wishes = stage(rules)
    kept = [processor for processor in scheduler.PROCESSORS if processor.__name__ != f"{without}Processor"]
    old, before = arena.battle, arena.truth
    with patch.object(scheduler, "PROCESSORS", kept):
        battle = arena.battle = Battle.resume(old.scenario, rules, old.seed, old.journal, old.answers)
    battle._world.dice = old._world.dice
    waiting = {arena.ids[letter]: arena.order(letter, wish) for letter, wish in wishes.items()}
    arena.since = len(battle.journal)
    while battle.turn == 1 and battle.prompt:
        battle.submit([waiting.pop(id, Order(id)) for id in battle.prompt.units])
    seen = {kind for kind in ("shot", "melee", "throw", "scatter", "blast", "ram", "crash") if arena.events(kind)}
    seen |= {shot.cause for shot in arena.events("shot")}
    seen |= {f"harm by {harm.cause}" for harm in arena.events("harm")}
    seen |= {"sighted" for event in arena.events("sighted", side=0) if event.piece.kind == "unit"}
    moved = (
        id for id in (*before.units, *before.vehicles) if arena.truth.figure(id).square != before.figure(id).square
    )
    return seen | {f"{id} moved" for id in moved}


@pytest.mark.parametrize(
    ("processor", "stage", "stops", "goes_on"),
    [
        ("Movement", walking, {"1001 moved", "reaction"}, set()),
        ("OpportunityFire", walking, {"reaction"}, {"1001 moved"}),
        ("FieldOfFire", walking, {"reaction"}, {"1001 moved"}),
        ("LineOfSight", peeking, {"sighted"}, {"1 moved"}),
        ("Driving", ramming, {"5000 moved", "ram"}, set()),
        ("Ramming", ramming, {"ram", "harm by ram", "1001 moved"}, {"5000 moved"}),
        ("Collision", crashing, {"crash", "harm by crash"}, {"5000 moved"}),
        ("Attack", shooting, {"shot", "harm by shot"}, set()),
        ("Melee", punching, {"melee", "harm by melee"}, set()),
        ("Damage", shooting, {"harm by shot"}, {"shot"}),
        ("Scatter", throwing, {"scatter"}, {"throw", "blast"}),
        ("Blast", throwing, {"blast"}, {"throw", "scatter"}),
        ("Fuse", timing, {"blast"}, {"throw"}),
        ("DamageOverTime", burning, {"harm by hazard"}, {"blast"}),
    ],
)
def test_without_its_processor_a_mechanic_stops(rules, processor, stage, stops, goes_on):
    assert happenings(stage, rules) >= stops | goes_on
    left = happenings(stage, rules, without=processor)
    assert (left & stops, left & goes_on) == (set(), goes_on)


def test_a_processor_that_has_no_part_in_a_scene_is_not_missed(rules):
    assert happenings(ramming, rules, without="Scatter") == happenings(ramming, rules)
    assert happenings(throwing, rules, without="Ramming") == happenings(throwing, rules)
