from itertools import pairwise
from typing import get_args

import pygame
import pytest
from pygame import Rect

from game.content.maps import parse_map
from game.content.schema.scenario import Task
from game.content.vocabulary import CloudKind, Condition, SpeciesLook, Theme, VehicleLook, WeaponLook
from game.grid.geometry import Direction
from game.grid.tiles import Tile
from game.model.components import (
    Aboard,
    CarriedWeapon,
    Charge,
    Cloud,
    Conditions,
    Dropped,
    Health,
    Held,
    Hull,
    Mine,
    Position,
    TaskProgress,
)
from game.model.events import TileChanged
from game.model.view import Ghost, Gunfire
from game.ui.board.art import sheet
from game.ui.board.pen import Pen
from game.ui.board.picture import map_picture, render_map
from game.ui.board.sprites import tokens
from game.ui.board.terrain import ground
from game.ui.board.terrain.fog import visible_region
from tests.ui.board.factories import OPEN, board_of, marker, picture, pixels, unit, vehicle, view_of

EVERY_TILE = "\n".join("." + "".join(Tile)[row::2].ljust(len(Tile) // 2 + 1, ".") + "." for row in (0, 1, 0, 1))
TWO_ROOMS = """
#########
#,,,#,,,#
#,,,#,,,#
#,,,#,,,#
#########
"""


def assert_all_differ(pictures):
    pictures = list(pictures)
    assert len(set(pictures)) == len(pictures)


@pytest.mark.parametrize("theme", get_args(Theme))
def test_every_tile_looks_different_in_each_theme(theme):
    assert_all_differ(pixels(view_of(f"... .{tile}. ...", theme=theme)) for tile in Tile)


def test_themes_and_weathers_look_different():
    looks = [{"theme": theme} for theme in get_args(Theme)] + [{"weather": air} for air in ("night", "fog", "dust")]
    assert_all_differ(pixels(view_of(EVERY_TILE, **look)) for look in looks)


def figure_of(species, weapon, side):
    return tokens.render(tokens._unit_svg(species, weapon, side, 315, False), 32, 1.25, tokens.side_paints(side))


def test_every_species_weapon_and_vehicle_has_its_own_figure():
    figures = [figure_of(look, "sword", 0) for look in get_args(SpeciesLook)]
    figures += [figure_of("human", look, 1) for look in get_args(WeaponLook)]
    figures += [tokens.vehicle_portrait(look, 0, 40) for look in get_args(VehicleLook)]
    assert_all_differ(figure.get_buffer().raw for figure in figures)


def test_every_state_of_a_unit_shows():
    changes = [{"states": Conditions(((condition, 2),))} for condition in get_args(Condition)]
    changes += [
        {"health": Health(points, 45, fate=fate)} for points, fate in ((20, "up"), (0, "dead"), (0, "unconscious"))
    ]
    changes += [{"facing": facing} for facing in Direction] + [{"side": side} for side in (1, 2, 3)]
    changes += [{"held": Held(9)}, {"health": Health(45, 45, bleeding=3)}, {"position": Position((1, 1), prone=True)}]
    assert_all_differ(pixels(view_of("... ... ...", unit(1, (1, 1), **change))) for change in changes)
    assert "encumbered" in sheet("icons")


def test_everything_that_can_lie_on_the_board_shows():
    things = [Cloud(nature, ((3, 3),), 2) for nature in get_args(CloudKind)]
    things += [Charge("frag-grenade", 1, 0), Charge("td-19", 1, 0), Mine("", 0), Dropped(CarriedWeapon("auto-rifle"))]
    things += [
        TaskProgress(0, (0, 0)),
        TaskProgress(0, (1, 0)),
        TaskProgress(0, (0, 1)),
        TaskProgress(0, (2, 0), 0),
        TaskProgress(0, (0, 0), failed=True),
        TaskProgress(1, (0, 0)),
    ]
    casts = [[], *([marker(1, (3, 3), thing)] for thing in things)]
    casts += [
        [vehicle(1, (3, 3))],
        [vehicle(1, (3, 3), hull=Hull(0))],
        [vehicle(1, (3, 3)), unit(2, (3, 3), aboard=Aboard(1, 0))],
    ]
    tasks = tuple(Task(title="Open it", object=kind, at=(3, 3), successes=2) for kind in ("console", "safe"))
    views = [view_of(OPEN, *cast, tasks=tasks) for cast in casts] + [view_of() for _ in range(3)]
    views[-1].ghosts[5] = Ghost(unit(5, (3, 3), 1), 1)
    views[-2].gunfire = (Gunfire((3, 3), Direction.NORTH, 1),)
    views[-3].gunfire = (Gunfire((3, 3), Direction.WEST, 1),)
    assert_all_differ(map(pixels, views))


def test_damage_to_a_wall_shows_by_degrees():
    views = [view_of(TWO_ROOMS) for _ in range(3)]
    views[1].apply(TileChanged((4, 2), Tile.WALL, 10))
    views[2].apply(TileChanged((4, 2), Tile.WALL, 80))
    assert_all_differ(map(pixels, views))


def test_a_room_open_to_space_shows_its_vacuum():
    def room(door):
        return picture(view_of(f"HHHHHH_ H,,,,{door}_ HHHHHH_", ship=True, theme="ship")).get_at((36, 36))

    assert room("/") != room("+")


def test_walls_beside_a_visible_floor_are_lit_and_the_next_room_is_not():
    view = view_of(TWO_ROOMS, unit(1, (1, 1)), side=0)
    assert set(view.terrain.squares(visible_region(view))) == {(x, y) for x in range(5) for y in range(5)}
    fogged, plain = picture(view), picture(view_of(TWO_ROOMS, unit(1, (1, 1))))
    assert fogged.get_at((84, 84)) == plain.get_at((84, 84))
    assert fogged.get_at((156, 60)).grayscale().r < plain.get_at((156, 60)).grayscale().r * 0.7


def test_only_the_chunks_round_a_change_are_painted_again():
    view = view_of("\n".join(["." * 40] * 30), unit(1, (1, 1)), side=0)
    board = board_of(view)
    picture(view, board=board)
    before = board.ground.paintings
    view.place(unit(1, (2, 1)))
    view.apply(TileChanged((15, 15), Tile.WALL))
    assert pixels(view, board=board) == pixels(view)
    assert (before, board.ground.paintings) == (12, 13)


def test_a_square_that_goes_through_every_tile_looks_as_if_freshly_painted():
    view = view_of("\n".join(["....."] * 5), unit(1, (0, 0)))
    board = board_of(view)
    for tile in (*Tile, *reversed(Tile)):
        view.apply(TileChanged((2, 2), tile))
        assert pixels(view, board=board) == pixels(view), tile


def test_a_board_that_showed_another_side_shows_nothing_of_it():
    knowing, unknowing = view_of(TWO_ROOMS, unit(1, (6, 2), 1), side=1), view_of(TWO_ROOMS, unit(2, (1, 1)), side=0)
    knowing.apply(TileChanged((8, 2), Tile.RUBBLE))
    board = board_of(knowing)
    picture(knowing, board=board)
    assert pixels(unknowing, board=board) == pixels(unknowing)


def test_chunks_meet_without_seams(monkeypatch):
    road = "\n" + "-" * EVERY_TILE.index("\n")
    view = view_of(EVERY_TILE.replace(".", ",") + road * 2, unit(1, (0, 0)), side=0)
    whole = pygame.surfarray.array3d(picture(view)).astype(int)
    monkeypatch.setattr(ground, "_CHUNK_PIXELS", 72)
    # Mottling is scaled chunk by chunk, which may round differently.
    assert abs(whole - pygame.surfarray.array3d(picture(view))).max() <= 3


def test_a_zoom_is_painted_over_several_frames_and_ends_sharp():
    view = view_of("\n".join(["..#." * 10] * 30), unit(1, (20, 15)), side=0)
    board, fresh = board_of(view), board_of(view)
    picture(view, board=board)
    board.camera.zoom(2)
    fresh.camera.zoom(2)
    painted = [board.ground.paintings]
    while len(painted) == 1 or not board.camera.sharp:
        assert picture(view, board=board).get_at((5, 5))[:3] != (0, 0, 0)
        painted.append(board.ground.paintings)
    assert max(later - earlier for earlier, later in pairwise(painted)) == 2
    assert pixels(view, board=board) == pixels(view, board=fresh)


def test_the_largest_map_keeps_only_a_few_chunks():
    view = view_of("\n".join(["." * 256] * 256))
    board = board_of(view)
    board.camera.resize(Rect(0, 0, 300, 300))
    board.camera.set_size(64)
    for step in range(20):
        board.camera.jump_to((step * 12, step * 12))
        picture(view, board=board)
    assert board.ground.paintings > 60
    assert len(board.ground) < 50


def test_a_map_is_rendered_to_a_png_with_a_legend_for_its_heat(tmp_path):
    scenario = parse_map("grid = '''\n" + "11" + "." * 16 + "22\n" + ("." * 20 + "\n") * 5 + "'''")
    render_map(scenario, tmp_path / "plain.png")
    render_map(scenario, tmp_path / "heat.png", {(5, 2): 1, (6, 2): 9})
    plain, heat = (pygame.image.load(tmp_path / name) for name in ("plain.png", "heat.png"))
    assert plain.size == (640, 192)
    assert heat.height > plain.height
    assert heat.get_at((6 * 32 + 16, 80)).g < heat.get_at((5 * 32 + 16, 80)).g
    assert map_picture(scenario, (100, 100)).size == (100, 30)


def test_words_at_the_edge_of_the_board_are_shown_whole():
    camera = board_of(view_of("\n".join(["." * 20] * 6))).camera

    def inked(at):
        surface = pygame.Surface(camera.viewport.size, pygame.SRCALPHA)
        Pen(surface, camera).outlined_text("takes the shot meant for its crew", at, (255, 255, 255))
        return surface.get_bounding_rect().size

    assert inked((0.5, 3)) == inked((19.5, 3)) == inked((10, 0)) == inked((10, 3)) != (0, 0)
    assert inked((-12, 3)) == (0, 0)
