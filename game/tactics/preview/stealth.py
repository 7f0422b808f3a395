"""Stealth previews: the exact chance that known guards notice a unit, and who will hear an action."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import NamedTuple

from game.grid.geometry import Direction, Square, bearing
from game.grid.tiles import CLEAR, Tile
from game.model import orders
from game.model.awareness import Awareness, AwarenessState
from game.model.components import Position
from game.model.copying import replace
from game.model.extras import Extras
from game.model.orders import Action, Move, Movement, Spring
from game.model.snapshots import Figure, Unit
from game.model.stunts import Dive, Jump
from game.model.view import View
from game.tactics.action_rules import sounds
from game.tactics.awareness import (
    NoticeCheck,
    after_noise,
    after_noticing,
    guard_zones,
    guards_against,
    is_body,
    noise_of,
    notice_check,
    state_of,
    turned_to,
)
from game.tactics.line_of_sight import sees
from game.tactics.movement.walking import after_move, obstacles
from game.tactics.preview.danger import step_along
from game.tactics.preview.orders import fire_preview
from game.tactics.stunts import after_leap, stunt_roll
from game.tactics.withdrawal import burden_of


class StepNotice(NamedTuple):
    square: Square
    checks: tuple[tuple[Unit, NoticeCheck], ...]
    """Each guard that rolls after this step."""
    seen_by: tuple[Unit, ...]
    """Enemies that are alert, or never were unaware, and need no roll."""

    @property
    def chance(self) -> Fraction:
        """Of being noticed on this step, for a mover who has got this far unnoticed."""
        return Fraction(1) if self.seen_by else _any_of(check.faces.chance for _, check in self.checks)


class StealthPreview(NamedTuple):
    steps: tuple[StepNotice, ...] = ()
    """Those with any chance."""
    noticed: Fraction = Fraction()
    """On any step."""
    alerted: Fraction = Fraction()
    """That a guard is alert when the move ends."""
    afterwards: Fraction = Fraction()
    """Of being noticed where it ends, as the guards walk and look at the end of the turn, if not before."""
    walks_on: bool = False
    """A guard's line leaves sight, and `afterwards` counts only the part that is seen."""


def _any_of(chances: Iterator[Fraction]) -> Fraction:
    return 1 - prod((1 - chance for chance in chances), start=Fraction(1))


def stealth_preview(
    view: View, unit: Unit, move: Movement | None, then: Jump | Dive | Move | None = None
) -> StealthPreview:
    """`then` is a leap after the move, or the steps of ducking back.

    Empty where no guard in sight is unaware or suspicious. Guards stand still until the end of the turn.
    """
    if not guards_against(view, unit.side):
        return StealthPreview()
    if not isinstance(then, Jump | Dive):
        return _along(view, unit, move, then)
    moved = after_move(view, unit, move) if isinstance(move, Move | Spring) else unit
    made = stunt_roll(view, moved, then).faces.chance
    # One who fails falls where it stood.
    landed, fell = _along(view, unit, move, then), _along(view, unit, move, Move(prone=True))
    quiet, down = made * (1 - landed.noticed), (1 - made) * (1 - fell.noticed)
    alerted = made * landed.alerted + (1 - made) * fell.alerted
    afterwards = (quiet * landed.afterwards + down * fell.afterwards) / (quiet + down or 1)
    return StealthPreview(landed.steps, 1 - quiet - down, alerted, afterwards, landed.walks_on)


def _along(view: View, unit: Unit, move: Movement | None, then: Jump | Dive | Move | None) -> StealthPreview:
    guards, ahead, steps = guards_against(view, unit.side), view.copy(), []
    lookouts = [other for other in view.units.values() if other.keeps_watch and view.hostile(other.side, unit.side)]
    # Each guard's chances of being in each state and facing. One guard's rolls never change another's.
    spreads = [{guard: Fraction(1)} for guard in guards]
    for mover in _steps(view, ahead, unit, move, then):
        _open_door(ahead, mover)
        checks = tuple((guard, check) for guard in guards if (check := notice_check(ahead, guard, mover, True)))
        seen_by = tuple(lookout for lookout in lookouts if sees(ahead, lookout, mover))
        if checks or seen_by:
            steps.append(StepNotice(mover.square, checks, seen_by))
        spreads = [_after_step(ahead, spread, mover) for spread in spreads]
    last = ahead.vehicle_of(unit) or ahead.units[unit.id]
    alerted = _any_of(1 - sum(spread.values(), Fraction()) for spread in spreads)
    alerted = Fraction(1) if any(step.seen_by for step in steps) else alerted
    afterwards = _any_of(chance for guard in guards for chance in _patrol_chances(ahead, guard, last))
    walks_on = any((awareness := guard.get(Awareness)) and awareness.partial for guard in guards)
    return StealthPreview(tuple(steps), _any_of(step.chance for step in steps), alerted, afterwards, walks_on)


def _steps(
    view: View, ahead: View, unit: Unit, move: Movement | None, then: Jump | Dive | Move | None
) -> Iterator[Figure]:
    """Moves the unit through `ahead`, gives it after each step, and leaves it as it ends."""
    yield from step_along(view, ahead, unit, move) if move else ()
    if isinstance(move, Move | Spring):
        unit = ahead.units[unit.id] = after_move(view, unit, move)
    if isinstance(then, Move):
        # The two parts are one walk, not the two moves that would make a run.
        unit = replace(unit, conduct=replace(unit.conduct, origin=None))
        yield from step_along(view, ahead, unit, then)
        ahead.units[unit.id] = after_move(view, unit, then)
    elif then:
        landed = after_leap(unit, then)
        ahead.units[unit.id] = replace(landed, position=replace(landed.position, moving=True))
        yield ahead.units[unit.id]
        ahead.units[unit.id] = landed


def _open_door(field: View, walker: Figure) -> None:
    if field.terrain[walker.square] is Tile.DOOR:
        field.terrain = field.terrain.changed({walker.square: Tile.OPEN_DOOR})


def _after_step(field: View, spread: dict[Unit, Fraction], mover: Figure) -> dict[Unit, Fraction]:
    """The share in which the guard becomes alert is left out."""
    after: dict[Unit, Fraction] = defaultdict(Fraction)
    for guard, share in spread.items():
        check = notice_check(field, guard, mover, True)
        after[guard] += share * (1 - check.faces.chance) if check else share
        if check and after_noticing(guard, check.sense) == "suspicious":
            suspicious = replace(turned_to(guard, check.square), extras=Extras((Awareness("suspicious"),)))
            after[suspicious] += share * check.faces.chance
    return after


def patrol_poses(field: View, guard: Unit) -> Iterator[Unit]:
    """The guard at each look that it will take at the end of the turn. The doors on its way open in `field`."""
    awareness, here = guard.get(Awareness), guard.square
    if awareness is None or awareness.facing is None:
        return

    def pose(square: Square, facing: Direction) -> Unit:
        return replace(guard, position=Position(square, facing, guard.position.prone and not awareness.steps))

    blocked, end = obstacles(field, guard), here
    for square in awareness.steps:
        if field.terrain.has(blocked, square):
            break
        walker, here = pose(square, bearing(here, square)), square
        _open_door(field, walker)
        there = field.occupant(square)
        end = square if field.terrain[square] in CLEAR and (there is None or there.id == guard.id) else end
        yield walker
    if not awareness.partial:
        yield pose(end, awareness.facing)


def _patrol_chances(field: View, guard: Unit, figure: Figure) -> Iterator[Fraction]:
    awareness = guard.get(Awareness)
    if awareness and isinstance(figure, Unit) and figure.square in awareness.steps:
        yield Fraction(1)
    for pose in patrol_poses(field, guard):
        field.units[guard.id] = pose
        for seen in (figure, *_carried(field, figure)):
            if check := notice_check(field, pose, seen, False):
                yield check.faces.chance
            if seen is not figure and state_of(pose) == "suspicious":
                yield Fraction(field.terrain.has(guard_zones(field, pose)[1], seen.square))


def _carried(field: View, figure: Figure) -> Iterator[Unit]:
    """The body in its arms, for which a guard that looks about rolls as well."""
    burden = burden_of(figure) if isinstance(figure, Unit) else None
    if burden is not None and is_body(body := field.units[burden]):
        yield replace(body, position=replace(body.position, square=figure.square))


class NoisePreview(NamedTuple):
    square: Square
    metres: int
    heard_by: tuple[tuple[Unit, AwarenessState], ...]
    """Each known guard in earshot, but for the targets, with what it becomes."""


def noise_preview(view: View, unit: Unit, action: Action) -> NoisePreview | None:
    """None for a silent action. An explosive is taken to land where it is aimed."""
    targets: tuple[int, ...] = ()
    match action:
        case orders.Fire() if attacks := fire_preview(view, unit, action):
            metres, square = max((noise_of(view, attack.blow.source), attack.origin) for attack in attacks)
            targets = tuple(attack.target.id for attack in attacks)
        case orders.Strike(target, weapon) if figure := view.figure(target):
            square, metres, targets = figure.square, noise_of(view, weapon), (target,)
        case orders.Throw() | orders.Launch() | orders.Plant():
            square, metres = action.square, noise_of(view, action.item)
        case _ if sound := sounds.get(type(action)):
            square, metres = sound(view, unit, action)
        case _:
            return None
    guards = (guard for guard in guards_against(view, unit.side) if guard.id not in targets)
    heard = tuple((guard, state) for guard in guards if (state := after_noise(view, guard, square, metres)))
    return NoisePreview(square, metres, heard)
