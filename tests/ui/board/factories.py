"""Factories for views, units and pictures that need no battle."""

from dataclasses import replace

from pygame import Rect, Surface

from game.content.library import stock_catalogue
from game.content.schema.scenario import Battlefield, Side
from game.grid.geometry import Direction
from game.model.components import (
    Attributes,
    CarriedWeapon,
    Chassis,
    Conditions,
    Health,
    Hull,
    Inventory,
    Motion,
    Position,
    TurnState,
)
from game.model.snapshots import Marker, Unit, Vehicle
from game.model.view import View
from game.ui.board.renderer import BoardRenderer

OPEN = "\n".join(["." * 12] * 8)


def view_of(grid=OPEN, *pieces, side=None, **keys):
    sides = tuple(Side(name=name, starts=((0, 0),)) for name in ("Blue", "Orange", "Cream", "Plum"))
    field = Battlefield(name="yard", title="Yard", rows=tuple(grid.split()), turn_limit=30, sides=sides, **keys)
    view = View(field, stock_catalogue(), "column", side)
    view.turn = 1
    for piece in pieces:
        view.place(piece)
    return view


def unit(id, square, side=0, species="human", weapon="auto-rifle", facing=Direction.EAST, **parts):
    sheet = Attributes(side, f"Unit {id}", species, *[45] * 7, skills=(), limbs=4, rage=0, points=10)
    kit = Inventory(arms=(CarriedWeapon(weapon, 20),) if weapon else ())
    return replace(Unit(id, sheet, Position(square, facing), Health(45, 45), kit, Conditions(), TurnState()), **parts)


def vehicle(id, square, side=0, type="ground-car", facing=Direction.EAST, **parts):
    model = stock_catalogue().vehicles[type]
    whole = Vehicle(id, Chassis(type, model.size, side), Position(square, facing), Motion(), Hull(model.hull))
    return replace(whole, **parts)


def marker(id, square, thing, **parts):
    return Marker(id, Position(square), thing, **parts)


def board_of(view, size=24):
    board = BoardRenderer(view.map)
    board.camera.resize(Rect(0, 0, view.terrain.width * size, view.terrain.height * size))
    return board


def picture(view, stage=None, board=None, size=24):
    board = board or board_of(view, size)
    surface = Surface(board.camera.viewport.bottomright)
    board.draw(surface, view, stage)
    return surface


def pixels(view, stage=None, board=None):
    return picture(view, stage, board).get_buffer().raw
