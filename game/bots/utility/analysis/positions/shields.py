"""Shields: what is left of a shot from each position, for a bot that minds them."""

import numpy as np

from game.bots.utility.analysis.enemies import KnownEnemy
from game.bots.utility.analysis.maps.arrays import Cells
from game.bots.utility.analysis.positions.candidates import CandidatePositions
from game.bots.utility.analysis.situation import Situation
from game.model.snapshots import Figure, Unit
from game.tactics.combat.shields import faced_by, shield_percent, shields_over


def past_shields(situation: Situation, shooter: Unit, target: Figure) -> float:
    """The share of a shot's damage that gets by."""
    if not (situation.talented and situation.skill.answers_talents):
        return 1.0
    return 1 - shield_percent(situation.field, shooter, target) / 100


def past_shields_from(situation: Situation, stands: CandidatePositions, foe: KnownEnemy) -> Cells | None:
    """The same from each position; None if no shield covers the enemy."""
    if not (situation.talented and situation.skill.answers_talents and foe.seen):
        return None
    found = None
    for bearer, talent in shields_over(situation.field, situation.field.units, foe.unit):
        share: Cells = 1 - stands.inside(faced_by(situation.field, bearer, talent)) * (talent.shield / 100)
        found = share if found is None else np.minimum(found, share)
    return found
