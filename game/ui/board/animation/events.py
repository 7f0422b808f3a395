"""Event animations: the effects and sounds of each event, and how long the next must wait."""

import math
from collections.abc import Callable
from textwrap import shorten

from game.grid.geometry import Square, steps_apart
from game.grid.tiles import BREAKABLE, FLAMMABLE, Tile
from game.language import mark, tr
from game.language.names import state_name
from game.model import events
from game.model.components import Position
from game.model.events import Event
from game.model.mission import Announced, Arrived, GoalChanged, GoalRevealed, Handled, Message
from game.model.snapshots import Unit
from game.model.talents import TalentUsed
from game.model.view import View
from game.ui import theme
from game.ui.battle_log import is_enemy
from game.ui.board.animation import effects
from game.ui.board.animation.decals import blast_kind
from game.ui.board.animation.effects import ARRIVAL, heading, lerp, towards
from game.ui.board.animation.emitter import DUST, SPARK, Emitter
from game.ui.board.animation.stunts import animate_stunt
from game.ui.board.animation.talents import animate_talent, focus_of
from game.ui.board.animation.timing import HARM_COLOURS, NOTICE_FEEDBACK, SECONDS
from game.ui.board.animation.tweens import Tweens
from game.ui.board.animation_state import Pose, pose_of
from game.ui.board.art import WHITE
from game.ui.board.camera import middle
from game.ui.board.sprites.guards import STATE_COLOURS
from game.ui.board.sprites.markers import item_drawing
from game.ui.board.terrain.lighting import dark_region
from game.ui.theme import Point
from game.words.log.events import SHIP_DAMAGE
from game.words.log.notices import notice_text

_UNSEEN_REACH = 3
"""Squares of a shot's flight that are drawn when one of its ends is out of sight."""
_MAX_TEXT_LENGTH = 36
_ATTEMPTS = ("rage", "pick-up", "perform", "work")
_HANDLING = {
    "take": mark("taken"),
    "carry": mark("lifts"),
    "put-down": mark("puts down"),
    "free": mark("freed!"),
    "withdraw": mark("withdraws"),
}
_GLASS = (190, 232, 250)


def place_of(view: View, id: int | None, square: Square | None = None) -> Point | None:
    """Where a figure in sight is drawn; failing that, the middle of `square`."""
    figure = None if id is None else view.figure(id)
    if isinstance(figure, Unit):
        figure = view.vehicle_of(figure) or figure
    return pose_of(figure).at if figure else square and middle(square)


def camera_targets(event: Event, view: View) -> list[Point]:
    """What the camera should show for an event, the most important last."""
    places: list[Point | None] = []
    match event:
        case events.Shot(attacker, target, origin, square) | events.Suppressed(attacker, target, origin, square):
            places = [place_of(view, attacker, origin), place_of(view, target, square)]
        case events.Threw(attacker, origin, square):
            places = [place_of(view, attacker, origin), square and middle(square)]
        case events.Exploded(_, centre, squares):
            places = [middle(square) for square in ([centre] if centre else squares[:1])]
        case events.Notice(subject=id, square=square) | events.Fell(unit=id, square=square):
            places = [place_of(view, id, square)]
        case events.Struck() | events.Rammed() | events.Crashed() | events.ShipDamaged():
            places = [event.square and middle(event.square)]
        case events.StuntTried(attacker, _, square):
            places = [place_of(view, attacker), square and middle(square)]
        case TalentUsed(attacker):
            places = [place_of(view, attacker), focus_of(view, event)]
        case events.Harmed(target) | events.Noticed(target, "suspicious" | "alert"):
            places = [place_of(view, target)]
        case events.Changed(id, Position(square=square)) if (figure := view.figure(id)) and figure.square != square:
            places = [place_of(view, id), middle(square)]
    return [place for place in places if place]


_BLOWS = {
    "blow": mark("blow"),
    "wrestle": mark("wrestle"),
    "disarm": mark("disarm"),
    "hold": mark("hold"),
    "break-free": mark("break free"),
}
_HELD_FIRE = {"reaction": mark("reaction"), "opportunity": mark("opportunity")}


def notice_feedback(deed: events.Notice, view: View) -> tuple[str, str]:
    """The floating text and the sound of a notice."""
    word, sound = NOTICE_FEEDBACK[deed.name]
    if deed.name == "task-done" and deed.subject is None:
        word, sound = NOTICE_FEEDBACK["too-late"]
    elif deed.name in _ATTEMPTS and deed.roll and not deed.roll.success:
        word, sound = NOTICE_FEEDBACK["failed"]
    elif deed.condition and deed.name != "recovered":
        state = state_name(deed.condition)
        return state if deed.name == "afflicted" else tr("not {state}", state=state), sound
    return tr(word) or shorten(notice_text(deed, view, named=False), _MAX_TEXT_LENGTH, placeholder="…"), sound


class EventAnimations:
    def __init__(self, pyrotechnics: Emitter, walkers: Tweens, view: Callable[[], View]) -> None:
        self._emitter, self._tweens, self._view = pyrotechnics, walkers, view
        self._last_shooter: int | None = None

    def animate(self, event: Event) -> float:
        """Starts the animation of an event that is not yet applied to the view. Returns the seconds until the next."""
        emit, view = self._emitter, self._view()
        match event:
            case events.Changed(id, Position() as position):
                return self._step(view, id, position)
            case events.Shot():
                return self._shot(view, event)
            case events.Suppressed():
                return self._suppression(view, event)
            case events.Struck():
                return self._blow(view, event)
            case events.StuntTried():
                return animate_stunt(emit, self._tweens, view, event)
            case TalentUsed():
                return animate_talent(emit, view, event)
            case events.Threw():
                return self._throw(view, event)
            case events.Scattered(item, path) if len(path) > 1:
                name, seconds = item_drawing(view, item), SECONDS["bounce"] * min(len(path) + 1, 8)
                emit.show(effects.bounce(name, [middle(square) for square in path], name != "missile"), seconds)
                emit.sounds += [] if name == "missile" else ["bounce"]
                return seconds
            case events.Exploded(item, centre, squares, secondary):
                kind = blast_kind(view.catalogue.explosives.get(item))
                if centre and kind in ("blast", "fire", "electric"):
                    self._light(view, "blast", middle(centre), 0.45)
                emit.blast(kind, centre and middle(centre), squares, secondary)
                return SECONDS["blast"]
            case events.Rammed(square=square, hit=hit):
                return self._collision(middle(square), tr("rammed!") if hit else tr("dodged"), hit)
            case events.Crashed(square=square):
                return self._collision(middle(square), tr("crash!"), True)
            case events.Harmed():
                return self._harm(view, event)
            case events.Fell(unit, _, square, fate) if fate != "escaped":
                at = place_of(view, unit) or middle(square)
                emit.decorate(effects.shockwave(at, 0.9, theme.BAD), 0.45)
                emit.float_text(tr("unconscious") if fate == "unconscious" else tr("down"), at, theme.TEXT)
                emit.sounds.append("fall")
                if unit in view.units and view.units[unit].on_foot:
                    emit.gesture(unit, "fall")
                return SECONDS["fall"]
            case events.ShipDamaged(square, damage):
                emit.sounds.append("klaxon")
                if square:
                    emit.dust_burst(middle(square), SPARK, 2)
                    emit.float_text(tr(SHIP_DAMAGE[damage]), middle(square), theme.BAD, 15)
                return SECONDS["blast"]
            case events.Noticed(guard, state) if state and (where := place_of(view, guard)):
                emit.decorate(effects.shockwave(where, 1.1, STATE_COLOURS[state]), 0.5)
                emit.float_text(state_name(state), where, STATE_COLOURS[state], 15)
                emit.sounds.append("alert")
                return SECONDS["deed"]
            case events.Alarm(_, guard):
                emit.sounds.append("klaxon")
                if where := place_of(view, guard):
                    emit.float_text(tr("Alarm!"), where, theme.BAD, 18)
                return SECONDS["blast"]
            case events.Notice():
                return self._notice(view, event)
        return self._state_change(view, event)

    def _light(self, view: View, kind: str, at: Point, seconds: float, delay: float = 0) -> None:
        if view.terrain.has(dark_region(view), (int(at[0]), int(at[1]))):
            self._emitter.decorate(effects.light(kind, at), seconds, delay)

    def _state_change(self, view: View, event: Event) -> float:
        emit = self._emitter
        match event:
            case events.TileChanged(square, tile) if (was := view.terrain[square]) != tile:
                if tile == Tile.BROKEN_WINDOW:
                    emit.decorate(effects.debris(middle(square), 1.1, _GLASS, 14, emit.random), 0.5)
                    emit.sounds.append("glass")
                elif was in BREAKABLE and tile in (Tile.RUBBLE, Tile.VOID):
                    emit.dust_burst(middle(square), DUST)
                    emit.sounds.append("rubble")
                elif Tile.LOW_COVER not in (was, tile) and was not in FLAMMABLE:
                    emit.sounds.append("door")
            case events.Sighted(Unit() as unit) if view.turn and unit.on_foot and is_enemy(view, unit.side):
                emit.decorate(effects.shockwave(middle(unit.square), 1.1, theme.side_colour(unit.side)), 0.5)
                emit.sounds += [] if unit.id in view.ghosts else ["alert"]
            case Handled(name, unit) if at := place_of(view, unit):
                emit.float_text(tr(_HANDLING[name]), at, theme.TEXT)
                emit.sounds.append("gear")
                return SECONDS["fall"]
            case Message() | Announced() | Arrived() | GoalRevealed() | GoalChanged():
                emit.sounds.append("commit")
            case events.Initiative():
                emit.sounds.append("turn")
                return SECONDS["initiative" if view.enemies or view.side is None else "quiet_phase"]
            case events.PhaseBegan():
                self._last_shooter = None
                return SECONDS["phase" if view.enemies or view.side is None else "quiet_phase"]
            case events.Scored(scores) if scores != view.scores:
                emit.sounds.append("commit")
            case events.Ended(outcome):
                emit.sounds.append("defeat" if is_enemy(view, outcome.winner) else "triumph")
        return 0

    def _step(self, view: View, id: int, position: Position) -> float:
        figure = view.figure(id)
        if figure is None or (isinstance(figure, Unit) and not figure.on_foot):
            return 0
        start = pose_of(figure)
        shift = position.square[0] - figure.square[0], position.square[1] - figure.square[1]
        end = Pose((start.at[0] + shift[0], start.at[1] + shift[1]), position.facing * 45)
        if end != start and not self._emitter.calm:
            self._tweens.send(id, start, end)
        if shift == (0, 0):
            return 0
        self._last_shooter = None
        if sum(position.square) % 2:
            self._emitter.sounds.append("step" if isinstance(figure, Unit) else "engine")
        if not isinstance(figure, Unit):
            self._emitter.decorate(effects.flash("puff", start.at, 0.8, DUST, end.degrees + 180, 0.6), 0.4, 0.25)
        return SECONDS["stride" if self._emitter.calm else "step"] * min(3, steps_apart(figure.square, position.square))

    def _suppression(self, view: View, fire: events.Suppressed) -> float:
        """It looks like a burst that misses."""
        flight = fire.attacker, fire.target, fire.origin, fire.square, fire.bearing, fire.weapon
        burst = events.Shot(*flight, hit=False, roll=None, burst=True)
        return self._shot(view, burst, "" if fire.target is None else "pinned")

    def _shot(self, view: View, shot: events.Shot, missed: str = mark("miss")) -> float:
        emit, degrees = self._emitter, shot.bearing * 45.0
        shooter, target = place_of(view, shot.attacker, shot.origin), place_of(view, shot.target, shot.square)
        start = shooter or (target and towards(target, degrees, -_UNSEEN_REACH))
        if start is None:
            return 0
        end = target or towards(start, degrees, _UNSEEN_REACH)
        degrees = heading(start, end)
        weapon = view.catalogue.weapons.get(shot.weapon)
        look, colour = (weapon.shot, HARM_COLOURS[weapon.harm]) if weapon else ("tracer", SPARK)
        wait = 0 if shot.attacker == self._last_shooter else SECONDS["aim"]
        self._last_shooter = shot.attacker
        muzzle, flight = towards(start, degrees, 0.6), SECONDS["flight"]
        emit.gesture(shot.attacker, "shoot", degrees, wait)
        if shooter and look not in ("arrow", "dart"):
            self._light(view, "muzzle", shooter, 0.26 if shot.burst else 0.13, wait)
        for count in range(4 if shot.burst else 1):
            spread = 1 if not shot.hit else 0.3 if count else 0
            aside = emit.random.uniform(0.4, 0.7) * emit.random.choice((-1, 1)) * spread
            landing = towards(towards(end, degrees + 90, aside), degrees, 0 if shot.hit else 0.5)
            delay = wait + count * 0.045
            emit.show(effects.shot(look, muzzle, landing, colour, shot.power, emit.random), flight / ARRIVAL, delay)
            if shooter and look not in ("arrow", "dart"):
                emit.decorate(effects.flash("flash", muzzle, 0.8, colour, degrees), 0.1, delay)
            if target and shot.hit:
                emit.impact(landing, colour, delay + flight)
            elif target:
                emit.decorate(effects.flash("puff", landing, 0.7, DUST, degrees, 0.3), 0.4, delay + flight)
        if shooter and wait and shot.cause in _HELD_FIRE:
            emit.float_text(tr(_HELD_FIRE[shot.cause]), shooter, theme.GOLD, 12)
        if target and missed and not shot.hit:
            emit.float_text(tr(missed), target, theme.TEXT, 12, wait + flight)
        emit.sounds.append("burst" if shot.burst and look == "tracer" else look)
        return wait + flight * (1.8 if shot.burst else 1)

    def _blow(self, view: View, blow: events.Struck) -> float:
        emit, end = self._emitter, place_of(view, blow.target) or middle(blow.square)
        attacker = view.units.get(blow.attacker) if blow.attacker is not None else None
        start = place_of(view, blow.attacker) or end
        degrees = heading(start, end)
        if attacker and attacker.on_foot and not emit.calm:
            lunge = Pose(lerp(start, end, min(0.45, 0.6 / max(1, math.dist(start, end)))), degrees)
            self._tweens.send(attacker.id, pose_of(attacker), lunge, lunge, pose_of(attacker))
        emit.show(effects.flash("slash", lerp(start, end, 0.55), 1.2, WHITE, degrees, 0.3), 0.25, 0.03)
        if blow.hit:
            emit.impact(end, WHITE, 0.08)
        if blow.style != "blow" or not blow.hit:
            emit.float_text(tr(_BLOWS[blow.style]) if blow.hit else tr("miss"), end, theme.TEXT, 12)
        emit.sounds.append("blow" if blow.hit else "swish")
        return SECONDS["blow"]

    def _throw(self, view: View, throw: events.Threw) -> float:
        emit, name = self._emitter, item_drawing(view, throw.item)
        start, end = place_of(view, throw.attacker, throw.origin), throw.square and middle(throw.square)
        emit.sounds.append("rocket" if name == "missile" else "throw")
        if end is None:
            if start:
                emit.float_text(tr("launches") if name == "missile" else tr("throws"), start, theme.TEXT)
            return SECONDS["deed"]
        # From an unseen hand it drops from above, which gives no direction away.
        start = start or (end[0], end[1] - 2)
        wait = 0 if throw.attacker is None or emit.calm else SECONDS["wind_up"]
        emit.gesture(throw.attacker, "shoot" if name == "missile" else "throw", heading(start, end), wait)
        flame = HARM_COLOURS["fire"]
        flight = effects.missile(start, end, flame) if name == "missile" else effects.lob(name, start, end)
        emit.show(flight, SECONDS["throw"], wait)
        emit.show(lambda pen, _: pen.ring(end, 0.4, theme.GOLD), wait + SECONDS["throw"])
        return wait + SECONDS["throw"]

    def _collision(self, at: Point, word: str, struck: bool) -> float:
        if struck:
            self._emitter.dust_burst(at, SPARK)
            self._emitter.impact(at, WHITE, span=1.8)
        self._emitter.float_text(word, at, theme.GOLD if struck else theme.TEXT, 15)
        self._emitter.sounds.append("crash" if struck else "swish")
        return SECONDS["collision"]

    def _harm(self, view: View, harm: events.Harmed) -> float:
        if at := place_of(view, harm.target):
            words, size = (f"–{harm.taken}", 20) if harm.taken else (tr("no damage"), 12)
            self._emitter.float_text(words, at, theme.mix(theme.BAD, WHITE, 0.15) if harm.taken else theme.ACCENT, size)
        if harm.taken and (unit := view.units.get(harm.target)) and unit.on_foot:
            self._emitter.gesture(unit.id, "flinch", unit.position.facing * 45)
        self._emitter.sounds.append("hurt" if harm.taken and harm.target in view.units else "clang")
        return SECONDS["harm"]

    def _notice(self, view: View, deed: events.Notice) -> float:
        word, sound = notice_feedback(deed, view)
        self._emitter.sounds.append(sound)
        at = place_of(view, deed.subject, deed.square)
        if at is None:
            return 0
        if deed.name == "wrecked":
            self._emitter.blast("blast", at, [(int(at[0]), int(at[1]))])
        elif sound in ("mend", "music"):
            self._emitter.decorate(effects.shockwave(at, 1.2, theme.GOOD if sound == "mend" else theme.GOLD), 0.6)
        self._emitter.float_text(word, at, theme.TEXT)
        return SECONDS["deed"]
