"""What the panel shows against what is rolled."""

import pytest

from game.content.library import stock_catalogue
from game.content.schema.scenario import ParkedVehicle
from game.grid.geometry import Direction
from game.model.components import Position
from game.model.orders import Cover, Drive, Fire, Move, Order, Plant, Spring, Strike
from game.tactics.combat.explosives import blast_radius
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import blast_preview
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.tools import order_readout
from game.ui.spectator.declared_orders import rest_of_path
from game.words.modifiers import modifier_text
from tests.arena import HIT, MISS, RULES, Arena

WAITING = Fire((1001,), least=100)


def panel(arena, *orders):
    """The last order's preview and panel. The orders are then played."""
    draft = OrderDraft(arena.view("a"), arena.battle.prompt)
    for order in orders:
        draft.put(order)
    found = draft.attack_preview(order), order_readout(draft, order, order.action or order.move)
    arena.battle.submit(draft.orders)
    return found


def rolled(arena, attacker=1, kind="shot"):
    return next(event.expected for event in arena.events(kind) if event.attacker == attacker)


@pytest.mark.parametrize(
    ("grid", "declared", "reason"),
    [
        ("a.......A.....", (Move(((9, 0), (10, 0))), Fire((1,))), "From behind"),
        ("a.....b.A.....", Move(((7, 0),)), "Target moving slowly"),
    ],
)
def test_a_declared_mover_is_shot_at_as_it_will_stand(grid, declared, reason):
    arena = Arena(grid).load(then=MISS).give("A", declared)
    preview, readout = panel(arena, Order(1, action=WAITING))
    assert reason in [modifier_text(modifier) for modifier in preview.attacks[0].trial.modifiers]
    assert rolled(arena) == preview.attacks[0].harm.hundredths
    assert readout.headline.words == "to hit"


def test_a_friend_who_closes_and_strikes_first_makes_a_crowd():
    arena = Arena("a.......A .......b. .........").load(then=MISS).give("A", None)
    preview, _ = panel(arena, Order(2, Move(((8, 1),)), action=Strike(1001)), Order(1, action=WAITING))
    assert preview.attacks[0].crowd == (2,)
    assert rolled(arena) == preview.attacks[0].harm.hundredths


@pytest.mark.parametrize("rules", RULES)
def test_a_holder_who_strikes_has_let_go(rules):
    arena = Arena("aA", rules, A={"stamina": 100}).load(then=HIT).turn(a=Strike(1001, style="wrestle")).until("a")
    assert arena["A"].held
    preview, _ = panel(arena, Order(1, action=Strike(1001)))
    assert "Target defenceless" not in [modifier_text(modifier) for modifier in preview.attacks[0].trial.modifiers]


@pytest.mark.parametrize("rules", RULES)
def test_a_springs_free_blow_is_previewed(rules):
    arena = Arena("a....A", rules, a={"species": "humma"}).load(then=MISS).until("a")
    preview, readout = panel(arena, Order(1, Spring((4, 0))))
    assert readout.headline.words == "to hit A as it lands"
    assert rolled(arena, kind="melee") == preview.free_blow.harm.hundredths


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("zone", ["immediate", "secondary"])
def test_over_every_fall_of_the_dice_each_area_of_a_blast_does_what_its_preview_shows(rules, zone):
    charge = stock_catalogue().explosives["td-19"]
    blocks = next(count for count in range(1, 11) if blast_radius(charge, count) >= 4)
    gap = blast_radius(charge, blocks) // 2 + (zone == "secondary")
    sheet = {"stamina": 100, "reaction": 30, "gear": []}
    arena = Arena("......a." + "." * (gap - 1) + "A", rules, turn_limit=2, a=["td-19"] * blocks, A=sheet).until("a")
    action = Plant("td-19", (7, 0), 1, blocks)
    (caught,) = (each for each in blast_preview(arena.view("a"), arena["a"], action).caught if each.figure.id == 1001)
    assert caught.chance == (zone == "immediate")
    away = arena.turn(a=action).path("a", (0, 0))
    spread = arena.every_outcome(
        lambda a: a.turn(a=away), lambda a: sum(harm.taken for harm in a.events("harm")), by_meaning=True
    )
    assert spread == {points: chance for points, chance in caught.damage.items() if chance}


def test_a_route_that_crosses_itself_is_previewed_with_the_heading_of_each_visit():
    stock = stock_catalogue()
    fast = stock.vehicles["hover-cycle"].model_copy(update={"top_speed": 200, "acceleration": 200})
    fields = {name: getattr(stock, name) for name in type(stock).model_fields}
    catalogue = type(stock)(**fields | {"vehicles": stock.vehicles | {"hover-cycle": fast}})
    path = [(2, 14)]
    for way, count in zip(range(7), (13, 6, 6, 6, 6, 6, 14), strict=True):
        dx, dy = Direction.EAST.turned(way).step
        path += [(path[-1][0] + dx * step, path[-1][1] + dy * step) for step in range(1, count + 1)]
    route, twice = Drive(tuple(path[1:])), next(square for square in path if path.count(square) > 1)
    rows = ["a" + "." * 25, *["." * 26] * 3, "...A" + "." * 22, *["." * 26] * 31]
    gunner = {"strength": 60, "skills": {"beam": 4}, "gear": ["rafflur-m10"]}
    cycle = ParkedVehicle(type="hover-cycle", at=(2, 14), side=0, crew=1)
    arena = Arena(" ".join(rows), catalogue=catalogue, A=gunner, vehicles=[cycle]).load(then=MISS)
    arena.give("A", Cover(twice))
    shown = [(step.square, step.attacks[0].harm.hundredths) for step in path_danger(arena.view("a"), arena["a"], route)]
    assert [square for square, _ in shown].count(twice) == 2
    assert shown == [(shot.square, shot.expected) for shot in arena.turn(a=route).events("shot")]


def test_a_spectator_sees_the_rest_of_a_path_that_crosses_itself():
    path = (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (1, 0)
    assert rest_of_path(path, Position((1, 1), Direction.EAST)) == path[1:]
    assert rest_of_path(path, Position((1, 1), Direction.NORTH)) == ((1, 0),)
