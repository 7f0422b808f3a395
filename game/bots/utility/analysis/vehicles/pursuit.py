"""Pursuit: where to drive when what the crew is after is itself a vehicle under way."""

from game.bots.utility.analysis.goals.objectives import Objective, standable
from game.bots.utility.analysis.maps.arrays import union
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import footprint
from game.language import tr
from game.model.snapshots import Vehicle
from game.tactics.movement import driving


def pursuit(situation: Situation, objective: Objective) -> Objective | None:
    """To where it will be when it has moved; or, once it is out of sight, to the exit that it is making for."""
    if objective.exit or objective.prize or not (quarry := _quarry(situation, objective)):
        return None
    field, terrain = situation.field, situation.terrain
    objective = Objective(0, tr("Giving chase"), haste=objective.haste, target=quarry.id)
    exits = union(standable(terrain, status.exit) for status in situation.enemy_goals if status.exit)
    if exits and quarry.id not in field.vehicles:
        return objective._replace(region=exits, words=tr("Heading the enemy off"))
    metres = 0 if quarry.motion.moved else quarry.motion.speed
    run = driving.clear_run(field, quarry, driving.straight_on(field, quarry.square, quarry.position.facing, metres))
    ahead = terrain.region(footprint((quarry.square, *run)[-1], quarry.chassis.size))
    return objective._replace(region=terrain.grow(ahead))


def wanted_wrecked(situation: Situation) -> set[int]:
    return {id for status in situation.goals if status.rules.job == "demolish" for id in status.targets}


def _quarry(situation: Situation, objective: Objective) -> Vehicle | None:
    """One that a goal wants wrecked, whatever the driver's own errand, or else one at the objective."""
    view, wanted = situation.view, wanted_wrecked(situation)
    for id in sorted({*view.vehicles, *view.ghosts}, key=lambda id: (id not in wanted, id)):
        known = view.known(id)
        if isinstance(known, Vehicle) and known.motion.speed and situation.hostile(known.side):
            now = situation.field.vehicles.get(id, known)
            if id in wanted or objective.region & situation.terrain.region((*known.squares, *now.squares)):
                return now
    return None
