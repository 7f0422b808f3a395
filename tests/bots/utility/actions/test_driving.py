"""Boarding, driving, ramming and gunnery are chosen where they pay."""

from game.content.schema.scenario import ParkedVehicle
from game.model import orders
from game.tactics.preview.orders import drive_preview
from tests.arena import Arena
from tests.bots.helpers import every_rulebook, expert, of_kind, order_of, play, zone

ROAD = "." * 44


@every_rulebook
def test_it_boards_drives_to_the_zone_and_gets_out(rules):
    grid = "\n".join(["a" + ROAD + "#A", "." + ROAD + "##", "." + ROAD + "##", "." + ROAD + "##"])
    goals = zone(*((x, y) for x in range(41, 45) for y in range(4)))
    arena = Arena(
        grid,
        rules,
        vehicles=[ParkedVehicle(type="ground-car", at=(1, 1))],
        goals=goals,
        a=expert("auto-pistol", species="dralasite"),
    )
    kinds = [part.kind for part in play(arena, 9)]
    assert kinds.index("board") < kinds.index("drive") < kinds.index("leave")
    assert arena.truth.scores[0] and arena.vehicle.hull.points == arena.truth.catalogue.vehicles["ground-car"].hull


@every_rulebook
def test_it_rams_an_enemy_on_the_road(rules):
    car = ParkedVehicle(type="ground-car", at=(0, 1), side=0, crew=1, speed=10)
    arena = Arena(
        "\n".join(["a" + ROAD, "." * 8 + "A" + ROAD[8:], "." + ROAD]), rules, vehicles=[car], a=expert("knife")
    )
    preview = drive_preview(arena.until("a").view("a"), arena["a"], order_of(arena).move)
    assert preview.rams and not preview.collision


@every_rulebook
def test_a_gunner_stays_aboard_and_fires_the_mounted_gun(rules):
    truck = ParkedVehicle(type="gun-truck", at=(1, 1), side=0, crew=2)
    arena = Arena("ab.........~.\n...........~.\n...........~A", rules, vehicles=[truck], a=["knife"], b=["knife"])
    assert of_kind(play(arena, 1), orders.Fire)[0].weapon == "pintle-gun"
