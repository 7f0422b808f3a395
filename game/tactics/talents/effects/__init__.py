"""The effects that talents are built from. A file says what one does and gives its preview, and all are loaded."""

from game.model.registry import load_modules
from game.model.state import BattleState
from game.tactics.talents.casts import Cast
from game.tactics.talents.effect import EFFECTS, Effect, EffectPreview

load_modules(__name__)


def steps_of(field: BattleState, cast: Cast) -> list[tuple[type[Effect], int]]:
    """Each effect with each unit that it is tried on, in the order of play."""
    return [(EFFECTS[key], id) for key in cast.talent.effects for id in EFFECTS[key].subjects(field, cast)]


def foresee_cast(ahead: BattleState, cast: Cast) -> list[EffectPreview]:
    """What each effect does, in the order of play. The sure changes are made on `ahead`, which the caller owns."""
    effects = []
    for effect, id in steps_of(ahead, cast):
        if step := effect.plan(ahead, cast, ahead.units[id]):
            effects.append(step.preview(ahead))
            step.foresee(ahead)
    return effects
