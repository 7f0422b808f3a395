"""Previews of pinning and crossfire."""

from collections.abc import Iterable
from typing import NamedTuple

from game.grid.geometry import Region, Square
from game.model.components import HeldShots, Position
from game.model.copying import replace
from game.model.pinning import Pinned
from game.model.snapshots import Unit, with_component
from game.model.view import View
from game.tactics.combat.attacks import Attack
from game.tactics.combat.fire_and_move import (
    crossfire_partners,
    in_crossfire,
    in_force,
    is_pinned,
    is_pinned_in_place,
    threatens,
)
from game.tactics.combat.pinning import gunners_pin
from game.tactics.combat.shots import ranged_attack, target_priority
from game.tactics.combat.weapons import find_weapon, ready_gun
from game.tactics.line_of_sight import field_of_view


def best_shot_before_and_after(view: View, enemy: Unit) -> tuple[Attack, Attack] | None:
    """An enemy's best shot at the view's team while it is free, and the same shot once it is pinned."""
    gun = ready_gun(view, enemy)
    free, pinned = (with_component(enemy, Pinned, part) for part in (None, Pinned(enemy.square, view.turn)))
    if gun is None or not (isinstance(free, Unit) and isinstance(pinned, Unit)):
        return None
    shots = (ranged_attack(view, free, friend, gun) for friend in view.allied_units)
    best = max((shot for shot in shots if isinstance(shot, Attack)), key=target_priority, default=None)
    after = ranged_attack(view, pinned, best.target, gun) if best else None
    return (best, after) if best and isinstance(after, Attack) else None


def without_crossfire(field: View, shot: Attack, manner: HeldShots) -> Attack | None:
    """The same shot if no friend is left to make a crossfire with. None if it is not in one."""
    partners, alone = list(crossfire_partners(field, shot.attacker, shot.target)), field.copy()
    for partner in partners:
        alone.place(with_component(partner, Pinned, Pinned(partner.square, field.turn)))
    return _again(alone, shot.attacker, shot, manner) if partners else None


def once_free(field: View, shot: Attack, manner: HeldShots) -> Attack | None:
    """The same shot if the shooter's pin has ended. None if it is not pinned, or nothing can end the pin."""
    free = with_component(shot.attacker, Pinned, None)
    return _again(field, free, shot, manner) if is_pinned_in_place(shot.attacker) and isinstance(free, Unit) else None


def once_pinned(view: View, field: View, shot: Attack, manner: HeldShots) -> Attack | None:
    """The same shot by a pinned shooter. None if it is pinned, or no known gunner's order is hidden."""
    hidden = (each for each in view.enemies if each.id not in view.declared or view.declared[each.id].partial)
    gone = (ghost.figure for ghost in view.ghosts.values() if view.hostile(view.side, ghost.figure.side))
    arms = (arm for each in (*hidden, *gone) if isinstance(each, Unit) and each.able for arm in each.kit.arms)
    if not (in_force(view) and shot.attacker.on_foot) or is_pinned(shot.attacker):
        return None
    pinned = with_component(shot.attacker, Pinned, gunners_pin(field, shot.attacker))
    threatened = any(view.catalogue.weapons[arm.name].bursts for arm in arms)
    return _again(field, pinned, shot, manner) if threatened and isinstance(pinned, Unit) else None


def at_freed_target(field: View, shot: Attack, manner: HeldShots) -> Attack | None:
    """The same shot if its target's pin has ended. None if that is not pinned."""
    if not (isinstance(shot.target, Unit) and is_pinned(shot.target)):
        return None
    return _again(field, shot.attacker, replace(shot, target=with_component(shot.target, Pinned, None)), manner)


def _again(field: View, shooter: Unit, shot: Attack, manner: HeldShots) -> Attack | None:
    arm = find_weapon(field, shooter, shot.blow.source, shot.off_hand)
    attack = ranged_attack(field, shooter, shot.target, arm, manner, shot.off_hand)
    return attack if isinstance(attack, Attack) else None


class CrossfireSquares(NamedTuple):
    makes: Region
    """From these the unit and a friend have an enemy in a crossfire."""
    suffers: Region
    """On these two enemies in sight have it in one."""


def crossfire_squares(view: View, unit: Unit, squares: Iterable[Square]) -> CrossfireSquares:
    """For a unit that stands on each of these squares in turn. `view` has everybody else where they will be."""
    terrain, makes, suffers = view.terrain, 0, 0
    friends = [friend for friend in view.allied_units if friend.id != unit.id]
    # A unit that leans is one square from what is seen, so these hold every square that can trade shots.
    lines = [(enemy, terrain.grow(field_of_view(view, enemy))) for enemy in view.enemies]
    targets = [(enemy, near) for enemy, near in lines if any(threatens(view, friend, enemy) for friend in friends)]
    for square in squares:
        there = unit if square == unit.square else replace(unit, position=Position(square))
        if any(terrain.has(near, square) and in_crossfire(view, there, enemy) for enemy, near in targets):
            makes |= terrain.bit(square)
        shooters = [enemy for enemy, near in lines if terrain.has(near, square)]
        if any(in_crossfire(view, enemy, there) for enemy in shooters[1:]):
            suffers |= terrain.bit(square)
    return CrossfireSquares(makes, suffers)
