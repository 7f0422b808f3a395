"""The minimap, with the camera's frame on it. A click or a drag moves the camera."""

import pygame
from pygame import Rect, Surface

from game.language import tr
from game.model.components import TaskProgress
from game.model.view import View
from game.ui import theme
from game.ui.board.animation_state import pose_of
from game.ui.board.camera import middle
from game.ui.board.renderer import BoardRenderer
from game.ui.board.terrain.fog import plain_fog
from game.ui.board.terrain.ground import goal_colour
from game.ui.board.terrain.masks import mask_of
from game.ui.board.terrain.painter import plain_picture
from game.ui.board.terrain.tileset import tileset_of
from game.ui.theme import Point
from game.ui.widgets.canvas import Canvas


class Minimap:
    def __init__(self, board: BoardRenderer) -> None:
        self._board = board
        self._facts: object = None
        self._ground = Surface((0, 0))
        self._place = Rect()

    def draw(self, canvas: Canvas, rect: Rect, view: View) -> None:
        """Fills `rect`, in logical units, with a panel and the map."""
        camera, surface = self._board.camera, canvas.surface
        canvas.box(rect, theme.PANEL)
        control = canvas.widget(rect, "minimap", None, tr("The whole map. Click or drag to move the camera."))
        control.focusable, control.drag = False, self._look_at
        self._place = Rect(0, 0, camera.width, camera.height).fit(canvas.pixels(rect.inflate(-12, -12)))
        surface.blit(self._ground_of(view), self._place)
        dot = max(2, canvas.px(2.4))
        for marker in view.markers.values():
            if isinstance(marker.thing, TaskProgress):
                pygame.draw.aacircle(surface, theme.GOLD, self._pixel(middle(marker.square)), dot + 1, 1)
        for vehicle in view.vehicles.values():
            colour = theme.FAINT if vehicle.wrecked else theme.side_colour(vehicle.side)
            box = Rect(0, 0, dot * 3, dot * 2).move_to(center=self._pixel(pose_of(vehicle).at))
            theme.panel(surface, box.inflate(2, 2), colour, theme.INK, 2)
        for unit in view.units.values():
            if unit.on_foot:
                theme.side_mark(surface, unit.side, self._pixel(middle(unit.square)), dot + 1, theme.INK)
                theme.side_mark(surface, unit.side, self._pixel(middle(unit.square)), dot)
        left, top = self._pixel(camera.to_map(camera.viewport.topleft))
        right, bottom = self._pixel(camera.to_map(camera.viewport.bottomright))
        theme.panel(surface, Rect(left, top, right - left, bottom - top).clip(self._place), None, theme.TEXT, 2)

    def _pixel(self, point: Point) -> Point:
        camera, place = self._board.camera, self._place
        return place.left + point[0] * place.width / camera.width, place.top + point[1] * place.height / camera.height

    def _look_at(self, pixel: Point) -> None:
        camera, place = self._board.camera, self._place
        across, down = (pixel[0] - place.left) / max(1, place.width), (pixel[1] - place.top) / max(1, place.height)
        x, y = camera.to_screen((across * camera.width, down * camera.height))
        camera.pan(x - camera.viewport.centerx, y - camera.viewport.centery)

    def _ground_of(self, view: View) -> Surface:
        lit = self._board.lighting.of(view)
        if (facts := (view.terrain, lit, self._place.size, view.mission.goals)) != self._facts:
            scenery = tileset_of(view.map.theme, view.map.weather)
            picture = plain_picture(view.terrain, scenery).copy()
            picture.blit(plain_fog(~mask_of(lit, view.terrain), scenery.fog))
            for goal in view.mission.goals.values():
                for square in goal.squares:
                    picture.set_at(square, picture.get_at(square).lerp(goal_colour(goal.side), 0.35))
            self._facts, self._ground = facts, pygame.transform.scale(picture, self._place.size)
        return self._ground
