"""What guards have not noticed changes nothing that their side is told, and the same holds the other way round."""

import pygame
import pytest

from game.battle import Battle
from game.bots import make_bot
from game.grid.geometry import Direction
from game.model.events import audience_of
from game.model.orders import Move, UseDoor, Watch
from game.tactics.actions.demolish import Demolish
from game.tactics.preview.stealth import stealth_preview
from game.ui.board.picture import view_picture
from tests.arena import HIT, MISS, RULES, Arena, scenario
from tests.invariants import check_invariants

pytestmark = pytest.mark.parametrize("rules", RULES)
EAST, WEST = Direction.EAST, Direction.WEST


def guard(facing=WEST, **more):
    return {"gear": ["auto-rifle"], "unaware": True, "facing": facing, **more}


def told(arena, side):
    return [event for audience, event in arena.battle.journal if audience & audience_of(side)]


def pixels(view):
    return pygame.image.tobytes(view_picture(view, (240, 120)), "RGB")


def even_dice(arena):
    """Every check fails, and initiative does not hang on how many were rolled."""
    turn = iter(range(10_000))
    return arena.load(then=MISS, number=lambda faces: faces[-(next(turn) % 2)])


def test_an_unaware_side_learns_nothing_of_what_is_done_in_plain_view(rules):
    def play(*wishes):
        patrol = guard(patrol=[(11, 1), (9, 1)])
        arena = even_dice(Arena("a.+......... b..........A", rules, a=["auto-rifle", "bow"], A=patrol))
        for wish in wishes:
            arena.turn(**wish)
        return arena

    still = play({}, {}, {})
    busy = play(
        {"a": Move(((1, 0), (2, 0), (3, 0))), "b": Watch()},
        {"a": UseDoor((2, 0)), "b": Move(((1, 1),), prone=True)},
        {"a": Move(((2, 0), (1, 0)))},
    )
    assert busy.events("noticed"), "checks were rolled, and failed"
    assert told(busy, 1) == told(still, 1)
    view = busy.view("A")
    assert (list(view.units), view.ghosts, view.terrain) == ([1001], {}, busy.scenario.field.terrain)
    assert view == still.view("A") and pixels(view) == pixels(still.view("A"))


def test_a_suspicious_guard_tells_its_side_of_a_place_and_of_nobody(rules):
    arena = Arena("a..#........ ...#.......A", rules, a=["auto-rifle"], A=guard(EAST)).load(then=HIT)
    arena.turn(a=Demolish((3, 0)))
    assert [(event.cause, event.square, event.subject) for event in arena.events("noticed", side=1)] == [
        ("noise", (0, 0), None)
    ]
    assert arena.events("shot", side=1) + arena.events("reshaped", side=1) == []


@pytest.mark.parametrize(
    "hidden",
    [guard(EAST), guard(intuition=100), guard(patrol=[(6, 3), (2, 3)]), guard(at=(1, 3), stamina=90)],
    ids=["facing", "intuition", "patrol", "square"],
)
def test_an_unseen_guard_changes_no_view_preview_bot_order_or_pixel(rules, hidden):
    def facts(sheet):
        arena = even_dice(Arena("a........A .......... ########## ......B...", rules, A=guard(EAST), B=sheet))
        arena.turn(a=Move(((1, 0),)))
        view, prompt = arena.until("a").view("a"), arena.battle.prompt
        preview = stealth_preview(view, arena["a"], Move(tuple((x, 0) for x in range(2, 9)), "run"))
        assert preview.noticed
        return view, preview, make_bot("elite", 3).decide(view, prompt), pixels(view)

    assert facts(hidden) == facts(guard())


def test_random_play_among_guards_keeps_every_invariant_and_resumes_alike(rules, seed=1):
    grid = "ab...#...A.. .....+...... ..*..#..=..B .....o.#+#.. ..C....#D#.."
    guards = {
        "A": guard(patrol=[(9, 0), (3, 1)]),
        "B": guard(EAST),
        "C": guard(EAST, patrol=[(6, 4)]),
        "D": ["knife"],
    }
    arms = {"a": ["needler-rifle", "smoke-grenade"], "b": ["knife", "frag-grenade"]}
    bot = make_bot("random", seed)
    with Battle(scenario(grid, turn_limit=5, **arms, **guards), rules, seed) as battle:
        while prompt := battle.prompt:
            twin = Battle.resume(battle.scenario, rules, seed, battle.journal, battle.answers)
            orders = bot.decide(battle.view(prompt.side), prompt)
            for each in (battle, twin):
                each.submit(orders)
            assert twin.journal == battle.journal
            check_invariants(battle)
            twin.close()
