import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Event, Rect

from game.ui import theme
from game.ui.board.camera import Camera, middle
from game.ui.board.camera_control import CameraControl
from tests.ui.board.factories import board_of, view_of

VIEWPORT = Rect(13, 7, 401, 299)


def close_camera():
    camera = Camera(100, 100, VIEWPORT)
    camera.set_size(30)
    return camera


@given(st.integers(5, 90), st.integers(-400, 400), st.integers(-400, 400))
def test_a_click_picks_the_square_that_is_drawn_under_it(size, across, down):
    view = view_of()
    board = board_of(view)
    camera, surface = board.camera, pygame.Surface((420, 320))
    camera.resize(VIEWPORT)
    camera.set_size(size)
    camera.pan(across, down)
    square = camera.square_at(VIEWPORT.center)
    board.draw(surface, view, over=lambda pen: pen.fill([square], theme.BAD, 1))
    drawn = pygame.mask.from_threshold(surface, theme.BAD, (1, 1, 1)).get_bounding_rects()[0]
    inside = drawn.topleft, (drawn.right - 1, drawn.bottom - 1)
    outside = (drawn.left - 1, drawn.top), (drawn.left, drawn.top - 1), drawn.topright, drawn.bottomleft
    assert {camera.square_at(pixel) for pixel in inside} == {square}
    assert square not in {camera.square_at(pixel) for pixel in outside}


@pytest.mark.parametrize("steps", [-1, 1, 3])
def test_zoom_keeps_the_ground_under_the_pointer(steps):
    camera, pointer = close_camera(), (60, 250)
    before = camera.to_map(pointer)
    camera.zoom(steps, pointer)
    assert camera.size != 30
    assert camera.to_screen(before) == pytest.approx(pointer, abs=1)


def test_the_map_cannot_be_panned_out_of_sight():
    camera = close_camera()
    camera.pan(-1e6, 1e6)
    assert camera.squares_shown().collidepoint(0, 99)


def test_the_whole_map_stays_in_view_through_resizes_until_the_player_zooms():
    camera = Camera(48, 32, VIEWPORT)
    camera.resize(Rect(0, 0, 960, 700))
    assert camera.size == 20
    camera.zoom(1)
    camera.resize(VIEWPORT)
    assert camera.size == 24


def test_following_brings_a_point_into_view_and_then_rests():
    camera = close_camera()
    camera.follow([middle((5, 90))])
    for _ in range(200):
        camera.update(1 / 60)
    assert camera.squares_shown().collidepoint(5, 90)
    assert not camera.moving


def test_following_gives_way_to_the_hand_for_a_moment():
    camera = close_camera()
    camera.pan(5, 5)
    camera.follow([(5, 90)])
    assert not camera.moving
    camera.update(3)
    camera.follow([(5, 90)])
    assert camera.moving


@pytest.mark.parametrize(("slip", "dragged"), [(3, False), (60, True)])
def test_a_small_slip_is_a_click_and_a_large_one_a_drag(slip, dragged):
    camera = close_camera()
    steering, before = CameraControl(camera, lambda action: False), camera.origin
    steering.handle(Event(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1))
    steering.handle(Event(pygame.MOUSEMOTION, pos=(100 + slip, 100), buttons=(1, 0, 0)))
    assert steering.handle(Event(pygame.MOUSEBUTTONUP, pos=(100 + slip, 100), button=1)) == dragged
    assert camera.origin == (before[0] + slip * dragged, before[1])
