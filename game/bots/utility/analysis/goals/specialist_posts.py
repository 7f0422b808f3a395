"""Posts that talents call for: beside a leader whose shield needs an escort, far back, or among the enemy."""

from game.bots.utility.analysis.goals.objectives import Objective
from game.bots.utility.analysis.maps.arrays import union
from game.bots.utility.analysis.situation import Situation
from game.grid.geometry import metres_squared, within
from game.language import proper, tr
from game.model.snapshots import Unit
from game.rules.damage import DamageSpec
from game.tactics.readiness import ready_talents, specialist_of, talents_of

_BODYGUARDS = 2
_LONG_REACH, _FURTHEST = 60, 40
"""The metres from which a wind-up counts as long, and the furthest that its maker stays back."""


def bodyguard(situation: Situation, unit: Unit) -> Objective | None:
    """The friends nearest to such a leader end their moves beside it."""
    for leader in situation.others(unit):
        if metres := max((status.talent.escort for status in talents_of(situation.field, leader)), default=0):
            guards = [each for each in (unit, *situation.others(unit)) if each.able and each.id != leader.id]
            guards.sort(key=lambda guard: (metres_squared(guard.square, leader.square), guard.id))
            if leader.up and any(guard.id == unit.id for guard in guards[:_BODYGUARDS]):
                words = tr("Staying beside {name}", name=proper(leader.sheet.name))
                close = situation.terrain.disc(leader.square, metres)
                return Objective(close, words, prize=situation.place.arrive, forces=False)
    return None


def badly_hurt(unit: Unit) -> bool:
    return 2 * unit.health.points <= unit.health.full


def last_rush(situation: Situation, unit: Unit) -> Objective | None:
    """One who bursts as it falls goes, once it is badly hurt, to where that would catch enemies and no friend."""
    if not badly_hurt(unit):
        return None
    terrain, foes = situation.terrain, [foe for foe in situation.foes if foe.seen and foe.unit.on_foot]
    for talent in (each for each in ready_talents(situation.field, unit, "on-fall") if each.harm):
        friends = union(terrain.disc(friend.square, talent.radius) for friend in situation.others(unit) if friend.up)
        if near := union(terrain.disc(foe.square, talent.radius) & foe.cover_map.lines for foe in foes) & ~friends:
            burst = DamageSpec(talent.harm)
            gain = min(situation.hit_points(foe.unit, burst) / foe.unit.health.full for foe in foes)
            return Objective(near, tr("Closing with the enemy"), prize=gain * situation.profile.talent.use)
    return None


def standing_off(situation: Situation, unit: Unit, aim: Objective) -> Objective:
    """A specialist with a lane or a long wind-up goes no nearer than it must, unless both sides race for the goal."""
    kind = specialist_of(situation.field, unit)
    if not kind or aim.target is not None or any(status.goal.side is None for status in situation.goals):
        return aim
    talents = [situation.field.catalogue.talents[name] for name in kind.talents]
    if any(
        t.timing == "lane" and within(unit.square, foe.square, 2 * t.range) for t in talents for foe in situation.foes
    ):
        # It lets them come into its lane.
        return Objective(
            situation.terrain.bit(unit.square), tr("Holding its post"), prize=situation.place.hold, forces=False
        )
    reach = max((t.range for t in talents if t.timing == "lane" or (t.marks and t.range >= _LONG_REACH)), default=0)
    return aim._replace(near=max(aim.near, min(reach, _FURTHEST)), prize=0.0) if reach else aim
