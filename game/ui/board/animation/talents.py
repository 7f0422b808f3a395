"""The animation of a talent. Its shots, wounds and moves are shown by the events that follow."""

from game.content.schema.talents import Talent
from game.language import tr
from game.model.talents import TalentUsed
from game.model.view import View
from game.ui import theme
from game.ui.board.animation import effects
from game.ui.board.animation.emitter import DUST, Emitter
from game.ui.board.animation.timing import HARM_COLOURS, SECONDS
from game.ui.board.animation_state import pose_of
from game.ui.board.art import WHITE
from game.ui.board.camera import middle
from game.ui.board.sprites.roles import specialist_look
from game.ui.board.sprites.talents import DANGER
from game.ui.sound.synthesis import recipes
from game.ui.theme import Point


def focus_of(view: View, event: TalentUsed) -> Point | None:
    """Its target, or the middle of what is known of its area."""
    if target := view.units.get(-1 if event.target is None else event.target):
        return pose_of(target).at
    if not event.squares:
        return None
    xs, ys = zip(*map(middle, event.squares), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def animate_talent(emit: Emitter, view: View, event: TalentUsed) -> float:
    """Returns the seconds until the next event."""
    user = view.units.get(-1 if event.attacker is None else event.attacker)
    start, end = pose_of(user).at if user else None, focus_of(view, event)
    if (at := start or end) is None:
        return 0
    voice = f"kind-{specialist_look(user, view.catalogue)}" if user else ""
    if event.stage == "second-phase":
        for ring in range(3):
            emit.decorate(effects.shockwave(at, 3, DANGER), 0.6, ring * 0.15)
        emit.float_text(tr("Second phase!"), at, DANGER, 20)
        emit.sounds.append("second-phase")
        return SECONDS["mark"]
    talent = view.catalogue.talents[event.talent]
    if event.stage == "broken":
        emit.show(effects.area_flash(event.squares, theme.MUTED, 0.4), 0.6)
        emit.float_text(tr("{talent} fails", talent=tr(talent.title)), at, theme.TEXT, 15)
        emit.sounds.append("fizzle")
        return SECONDS["talent"]
    if event.stage == "marked":
        emit.show(effects.area_flash(event.squares, DANGER, 0.6), 0.8)
        emit.decorate(effects.shockwave(end or at, 1.6, DANGER), 0.6)
        emit.float_text(tr(talent.title), at, DANGER, 15)
        emit.sounds.append(voice if voice in recipes() else "wind-up")
        return SECONDS["mark"]
    emit.float_text(tr(talent.title), at, theme.GOLD, 15)
    emit.sounds.append(voice if voice in recipes() else "talent")
    _show_effects(emit, view, talent, event, start, end or start)
    return SECONDS["blast" if talent.harm else "talent"]


def _show_effects(
    emit: Emitter, view: View, talent: Talent, event: TalentUsed, start: Point | None, end: Point | None
) -> None:
    harm = view.catalogue.hazards[talent.harm].harm if talent.harm else ""
    colour = HARM_COLOURS[harm] if harm else theme.GOOD if talent.heal or talent.revive else theme.GOLD
    if harm in ("blast", "fire", "gas"):
        emit.blast(harm, end if talent.shape == "circle" else None, event.squares)
    elif talent.cloud == "smoke":
        emit.blast("smoke", None, event.squares)
    else:
        emit.show(effects.area_flash(event.squares, colour, 0.4), 0.7)
    if end is None:
        return
    if talent.aim == "self":
        emit.decorate(effects.shockwave(start or end, 1 + talent.radius / 2, colour), 0.6)
    elif talent.leap:
        emit.dust_burst(end, DUST)
    elif start and talent.aim != "square":
        emit.show(effects.shot("wave" if talent.hypnotise else "beam", start, end, colour, 2, emit.random), 0.45)
    if harm and event.target is not None:
        emit.impact(end, WHITE, span=1.5)
    if harm in ("bullet", "laser", "blow"):
        emit.sounds.append({"bullet": "tracer", "laser": "beam"}.get(harm, harm))
    if talent.pin:
        emit.sounds.append("burst")
