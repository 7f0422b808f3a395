"""Overwatch options: shots at an enemy along a move that it has declared, or is likely to make."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from game.bots.utility.actions.registry import proposes
from game.bots.utility.actions.shooting import rough_shot_value, volley_value
from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.estimates import PACES, QUICK, ROW, SLOW, STILL, Gun, accuracy
from game.bots.utility.analysis.goals.approaches import likely_path, way_into_view
from game.bots.utility.analysis.maps.arrays import HARD, OPEN, cell, cells
from game.bots.utility.analysis.maps.cover import cover_map_of, dynamic_cover, exposed_to, least_cover
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, standing_still
from game.grid.geometry import Square, metres_squared, neighbours, steps_apart
from game.grid.terrain import Terrain
from game.grid.tiles import STANDABLE
from game.language import tr
from game.model.components import Position
from game.model.copying import replace
from game.model.orders import Cover, Watch
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.line_of_sight import field_of_fire, field_of_view


@proposes
def area_fire_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    """A mover in a covered area has no benefit of its speed, nor of the cover that it is making for."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    movers = [foe for foe in survey.foes if foe.path]
    gun = next((gun for gun in survey.guns if gun.shots > 1), None)
    if not (gun and movers and situation.skill.finesse) or unit.aboard:
        return
    seen = field_of_view(situation.field, unit)
    for foe in _worth_covering(survey, gun, movers, situation.action.fire):
        if steps := [square for square in foe.path if terrain.has(seen, square)]:
            centre = min(steps[1:-1] or steps, key=lambda square: metres_squared(unit.square, square))
            shots = min(gun.shots, sum(steps_apart(square, centre) <= 1 for square in steps))
            gap = metres_squared(unit.square, centre)
            value = rough_shot_value(survey, gun._replace(shots=shots), foe, gap, OPEN, STILL)
            yield ActionOption(
                Cover(centre, gun.arm.name),
                tr("Covering the ground that {name} will cross", name=foe.name),
                standing_still(value * situation.action.fire),
                terrain.bit(unit.square),
                ((foe.target.id, value / situation.point_value(foe.target)),),
            )


@proposes
def covering_fire_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Cover the first ground in sight on the likely way of an enemy who has declared nothing."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    gun = next((gun for gun in survey.guns if gun.shots > 1), None)
    # Covering ends the go, so it waits for the last action if there is anyone to shoot at first.
    last = not survey.shot[0] or situation.prompt.allowance.actions == 1
    if not (gun and last and situation.action.approach and survey.foes) or unit.aboard or unit.conduct.origin:
        return
    # One who sees the order declared goes another way.
    foes = [
        foe
        for foe in survey.foes
        if not (foe.committed or (foe.answers and terrain.has(foe.cover_map.lines, unit.square)))
    ]
    if not (foes := _worth_covering(survey, gun, foes, situation.action.approach)):
        return
    seen = field_of_view(situation.field, unit)
    in_sight, width = cells(terrain, seen).item, terrain.width
    eyes = (unit.square, *(() if unit.position.prone else terrain.leans(unit.square)))
    exposure = exposed_to(terrain, eyes, dynamic_cover(situation.field))
    taken = [planned.centre for planned in situation.planned(Cover) if isinstance(planned, Cover)]
    for foe in foes:
        steps = [(x, y) for x, y in likely_path(situation, foe) if in_sight(y * width + x)]
        steps = steps or way_into_view(situation, foe, seen)
        if not steps and foe.seen and foe.unit.on_foot:
            # Pin it: whichever way it leaves its cover, its first step is in the area.
            steps = [foe.square, *[(x, y) for x, y in _exits(terrain, foe.square) if in_sight(y * width + x)]]
        if not steps:
            continue
        centre, inside = _best_area(tuple(steps))
        if centre not in taken:
            cover = least_cover(terrain.region(inside), exposure)
            held = gun._replace(shots=min(gun.shots, len(inside)))
            value = rough_shot_value(survey, held, foe, metres_squared(unit.square, centre), cover, STILL)
            values = standing_still(value * situation.action.approach * foe.sure)
            reason = tr("Covering the ground that {name} is likely to cross", name=foe.name)
            yield ActionOption(Cover(centre, gun.arm.name), reason, values, terrain.bit(unit.square))


def _worth_covering(survey: PositionSurvey, gun: Gun, foes: list[KnownEnemy], weight: float) -> list[KnownEnemy]:
    """Those at whom the gun's best volley could be worth standing still for."""
    best = max(accuracy(survey.situation.book, gun, STILL)[:ROW].tolist())
    return [foe for foe in foes if survey.could_choose(volley_value(survey, gun, foe, best) * weight)]


@lru_cache(maxsize=256)
def _exits(terrain: Terrain, square: Square) -> list[Square]:
    return [step for step in neighbours(square) if step in terrain and terrain[step] in STANDABLE]


@lru_cache(maxsize=512)
def _best_area(steps: tuple[Square, ...]) -> tuple[Square, list[Square]]:
    """Of the areas that hold the first step, the centre of the one that holds most, and the steps in it."""
    near = _around(steps, steps[0], 2)
    return max(
        ((centre, _around(near, centre, 1)) for centre in _around(near, steps[0], 1)), key=lambda area: len(area[1])
    )


def _around(steps: Sequence[Square], centre: Square, most: int) -> list[Square]:
    x, y = centre
    return [step for step in steps if -most <= step[0] - x <= most and -most <= step[1] - y <= most]


@proposes
def reaction_fire_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    """The side that moves last fires on movers from where it stands, and may then go where they cannot answer."""
    situation, unit = survey.situation, survey.unit
    movers = [foe for foe in survey.foes if foe.path]
    gun = next((gun for gun in survey.guns if gun.shots), None)
    if not (gun and movers and situation.skill.scoots) or unit.aboard:
        return
    arc = field_of_fire(situation.field, unit)
    for foe in movers:
        if steps := [square for square in foe.path if situation.terrain.has(arc, square)]:
            yield from _reaction_shots(survey, gun, foe, steps)


def _reaction_shots(survey: PositionSurvey, gun: Gun, foe: KnownEnemy, steps: list[Square]) -> Iterator[ActionOption]:
    """One for each pace. The shots are kept for the steps with the least cover."""
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    cover_map = cover_map_of(terrain, unit.square, not unit.position.prone, dynamic_cover(situation.field))
    covers = [int(cover_map.cover[cell(terrain, step)]) or HARD for step in steps]
    cover, gun = min(covers), gun._replace(shots=min(gun.shots, covers.count(min(covers))))
    mover = replace(foe.unit, position=Position(steps[covers.index(cover)], moving=True))
    for pace in (SLOW, QUICK):
        hurried = replace(unit, tempo=replace(unit.tempo, effort=PACES[pace]))
        if isinstance(attack := ranged_attack(situation.field, hurried, mover, gun.arm), Attack):
            worth = rough_shot_value(survey, gun, foe, metres_squared(unit.square, mover.square), cover, foe.pace, pace)
            value = worth * situation.action.fire
            yield ActionOption(
                Watch(gun.arm.name, least=attack.trial.faces.percent),
                tr("Firing on {name} as it moves, before setting off", name=foe.name),
                (0.0, value * (pace == SLOW), value * (pace == QUICK)),
                survey.stands.region,
                ((foe.target.id, worth / situation.point_value(foe.target)),),
            )
