"""The animation of a stunt. The leap itself, and any fall, are shown by the change of position that follows."""

from game.model.events import StuntTried
from game.model.view import View
from game.ui import theme
from game.ui.board.animation import effects
from game.ui.board.animation.emitter import DUST, Emitter
from game.ui.board.animation.timing import SECONDS
from game.ui.board.animation.tweens import Tweens
from game.ui.board.animation_state import Pose, pose_of
from game.ui.board.art import WHITE
from game.ui.board.camera import middle
from game.words.log.stunts import stunt_word

_SOUNDS = {"jump": "throw", "dive": "swish", "tackle": "blow", "shove": "rubble", "topple": "crash", "snatch": "gear"}
_LUNGE = 0.45


def animate_stunt(emit: Emitter, tweens: Tweens, view: View, event: StuntTried) -> float:
    """Returns the seconds until the next event."""
    unit = None if event.attacker is None else view.units.get(event.attacker)
    end = middle(event.square) if event.square else middle(unit.square) if unit else None
    if end is None:
        return 0
    start = middle(unit.square) if unit else end
    degrees, leaps = effects.heading(start, end), event.hit and event.stunt in ("jump", "dive")
    if leaps:
        emit.decorate(effects.flash("puff", start, 0.9, DUST, degrees + 180, 0.5), 0.4)
        emit.decorate(effects.flash("puff", end, 1.1, DUST, degrees, 0.3), 0.4, SECONDS["stunt"])
    elif unit and start != end and not emit.calm:
        lunge = Pose(effects.towards(start, degrees, _LUNGE), degrees)
        tweens.send(unit.id, pose_of(unit), lunge, lunge, pose_of(unit))
    if event.hit and event.stunt == "tackle":
        emit.impact(end, WHITE, 0.08)
    if event.hit and event.stunt in ("tackle", "shove", "topple"):
        emit.dust_burst(end, DUST)
    emit.float_text(stunt_word(event), start, theme.GOLD if event.hit else theme.TEXT)
    emit.sounds.append(_SOUNDS.get(event.stunt, "click") if event.hit else "refuse")
    return SECONDS["stunt"]
