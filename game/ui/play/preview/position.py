"""Position preview: what a unit would see, hit and risk on a square or a path, in the panel and on the board."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect, Surface

from game.grid.geometry import DIRECTIONS, Direction, Region, Square
from game.grid.terrain import Terrain
from game.grid.tiles import SOLID
from game.language import mark, tr, trn
from game.model.orders import Move, Order
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.cover import best_line_of_fire
from game.tactics.combat.fire_and_move import in_crossfire
from game.tactics.forecast import declared_orders
from game.tactics.preview.cases import unseen_move
from game.tactics.preview.danger import SquarePreview, StepDanger, square_preview
from game.ui import theme
from game.ui.board.camera import middle
from game.ui.board.label_layer import Rank
from game.ui.board.pen import Pen
from game.ui.board.renderer import Overlay
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.area_threats import area_threat_blocks, bunching_notes
from game.ui.play.preview.conditions import target_line
from game.ui.play.preview.crossfire import crossfire_notes
from game.ui.play.preview.odds import attack_tip, chance_colour, danger_blocks, figure_line, names_of, truncated
from game.ui.play.preview.readout import Note, Readout, Subhead, percent
from game.ui.play.preview.talents import wind_up_blocks

_MOST_LINES = 8
_COVER_LABELS = {"hard-cover": mark("hard cover"), "soft-cover": mark("soft cover")}


def add_position_preview(readout: Readout, draft: OrderDraft, field: View, order: Order) -> None:
    """Adds the shots, threats and vision of the order's unit, which stands on `field` where it would be."""
    unit = field.units[order.unit]
    found = square_preview(field, unit)
    shots = sorted((shot for shot in found.shots if shot.chance), key=lambda attack: -attack.chance)
    incoming = sorted((shot for shot in found.incoming if shot.chance), key=lambda attack: -attack.chance)
    if draft.suffocates(order, unit.square):
        readout.blocks.append(Note(tr("There is no air there."), theme.BAD))
    if field.terrain.has(draft.blast_zone, unit.square):
        readout.blocks.append(Note(tr("That is in the blast of a live charge."), theme.BAD))
    readout.blocks += wind_up_blocks(field, unit)
    readout.blocks += [*crossfire_notes(field, unit), *bunching_notes(field, unit)]
    area_threats = area_threat_blocks(draft, field, unit)
    if shots:
        lines = [target_line(draft.view, shot) for shot in shots]
        sprints = isinstance(order.move, Move) and order.move.gait == "sprint"
        readout.blocks += [Subhead(tr("Next turn it could hit") if sprints else tr("It could hit")), *truncated(lines)]
    if incoming:
        lines = []
        for shot in incoming:
            line = figure_line(field, shot.attacker, shot.chance, attack_tip(shot), theme.BAD)
            fire = best_line_of_fire(field, shot.attacker, unit)
            bare = in_crossfire(field, shot.attacker, unit)
            cover = tr(_COVER_LABELS[fire.cover.factor]) if fire and fire.cover and not bare else tr("no cover")
            lines.append(line._replace(label=f"{line.label}, {cover}"))
        readout.blocks += [Subhead(tr("Could fire on it")), *truncated(lines)]
    shooters = {shot.attacker.id for shot in incoming}
    others = (reach for reach in draft.reaches if reach.enemy.id not in shooters)
    if movers := [reach.enemy.id for reach in others if reach.firing_squares(field, unit)]:
        words = trn(
            "{names} could move or turn to attack it there.",
            "{names} could move or turn to attack it there.",
            len(movers),
            names=names_of(field, movers),
        )
        readout.blocks.append(Note(words, theme.BAD))
    elif not incoming:
        words = tr("No enemy in sight could shoot it there.") if field.enemies else tr("No enemy is in sight.")
        readout.blocks.append(Note(words))
    readout.blocks += area_threats
    readout.blocks.append(Note(tr("The lit squares are what it would see.")))
    readout.under.append(vision_overlay(draft, found.outlook))
    readout.over.append(partial(_draw_shots, view=draft.view, found=found._replace(shots=shots, incoming=incoming)))


def add_danger(readout: Readout, view: View, steps: Sequence[StepDanger], size: int = 1) -> None:
    """Adds the fire that a path would draw."""
    readout.blocks += danger_blocks(view, steps)
    readout.over.append(partial(draw_danger, steps=steps, size=size))


def vision_overlay(draft: OrderDraft, seen: Region) -> Overlay:
    """An overlay that lights only `seen`: it shades the rest of the side's vision, and thins the fog over it."""
    ground = ~draft.view.terrain.where(SOLID)

    def draw(pen: Pen) -> None:
        pen.fill(draft.seen & ~seen & ground, theme.INK, 0.34)
        pen.fill(seen & ~draft.seen & ground, theme.TEXT, 0.15)

    return draw


def border_overlay(terrain: Terrain, region: Region, beyond: Region, colour: theme.Colour) -> Overlay:
    """An overlay of the border between a region and `beyond`. A whole outline would trace every wall and crate."""
    edges = [
        (x + (way is Direction.EAST), y + (way is Direction.SOUTH), way in (Direction.EAST, Direction.WEST))
        for way in DIRECTIONS[::2]
        for x, y in terrain.squares(region & terrain.shift(beyond & ~region, way.turned(4)))
    ]

    def draw(pen: Pen) -> None:
        (left, top), size, width = pen.camera.origin, pen.size, max(1, round(1.4 * pen.scale))
        room = pen.camera.viewport
        for x, y, upright in edges:
            line = Rect(left + x * size, top + y * size, size * (not upright), size * upright).inflate(width, width)
            if shown := line.clip(room):
                pen.paint(Surface.fill, colour, shown)

    return draw


def _draw_shots(pen: Pen, view: View, found: SquarePreview) -> None:
    # An enemy whose order is known shows what it will do, and not what it could.
    known = {order.unit for order in declared_orders(view)}
    for shot in [shot for shot in found.incoming if shot.attacker.id not in known][:_MOST_LINES]:
        pen.arrow([middle(shot.attacker.square), middle(shot.target.square)], theme.BAD, 1, True, 0.55)
    draw_odds(pen, view, found.shots)


def draw_odds(pen: Pen, view: View, attacks: Sequence[Attack]) -> None:
    """Tags each target with the best chance of hitting it. The tag is hollow if the target may be elsewhere by then."""
    best = {attack.target.square: attack for attack in sorted(attacks, key=lambda attack: attack.chance)}
    for square, attack in best.items():
        known = unseen_move(view, attack.target.id) is None
        draw_tag(pen, middle(square), percent(attack.chance), chance_colour(attack.chance), known)


def draw_tag(pen: Pen, at: theme.Point, words: str, colour: theme.Colour, solid: bool = True) -> None:
    """A chance, on a step or beside a figure."""
    pen.label(words, at, colour, 11, rank=Rank.ODDS, style="solid" if solid else "hollow")


def draw_label(pen: Pen, square: Square, words: str, colour: theme.Colour) -> None:
    pen.label(words, middle(square), colour, 11, rank=Rank.ODDS)


def draw_danger(pen: Pen, steps: Sequence[StepDanger], tagged: bool = True, size: int = 1) -> None:
    """Marks each step that would draw fire with the chance of a hit: hollow where that is the worst case.

    A chance is not repeated on the steps after it.
    """
    told = None
    for step in {step.square: step for step in steps}.values():
        pen.dot(middle(step.square, size), 0.17, theme.INK)
        pen.dot(middle(step.square, size), 0.12, theme.BAD)
        if tagged and told != (told := (percent(step.chance), step.certain)):
            draw_tag(pen, middle(step.square, size), percent(step.chance), theme.BAD, step.certain)
