"""The words for what happens in a battle: a sentence for each report, with its dice and a note."""

from typing import NamedTuple

from game.grid.geometry import Direction, Square
from game.language import mark, tr
from game.language.names import state_name, tile_name
from game.language.text import language_in_use
from game.model import events
from game.model.events import Event
from game.model.failures import OrderFailed
from game.model.rolls import Roll
from game.model.snapshots import Unit
from game.model.talents import TalentUsed
from game.model.view import View
from game.tactics.movement.driving import drivable
from game.words.figures import figure_name, side_name
from game.words.log.failures import failure_sentence
from game.words.log.notices import notice_text
from game.words.log.stunts import stunt_sentence
from game.words.log.talents import talent_note, talent_sentence

SHIP_DAMAGE = {
    "darkness": mark("The lights go out"),
    "smoke": mark("Smoke pours from a panel"),
    "cable": mark("A live cable falls"),
    "fluid": mark("Fluid spills across the deck"),
    "weightless": mark("The gravity fails"),
    "cold": mark("The heating fails"),
    "stale-air": mark("The air stops circulating"),
    "jammed-door": mark("A door jams"),
    "breach": mark("A wall is breached"),
}
_FATES = {
    "unconscious": mark("{name} falls unconscious"),
    "out": mark("{name} is out of the battle"),
    "dead": mark("{name} is killed"),
    "escaped": mark("{name} escapes"),
}
# Each of these pairs is for a hit, and for a miss.
_SHOTS = {
    "attack": (mark("{name} hits {target}"), mark("{name} misses {target}")),
    "reaction": (mark("{name} hits {target} on the move"), mark("{name} misses {target} on the move")),
    "opportunity": (
        mark("{name} hits {target} in the covered area"),
        mark("{name} misses {target} in the covered area"),
    ),
    "stray": (mark("{name} hits {target} with a stray shot"), mark("{name} misses {target} with a stray shot")),
}
_BLOWS = {
    "blow": (mark("{name} strikes {target}"), mark("{name} swings at {target} and misses")),
    "wrestle": (mark("{name} takes hold of {target}"), mark("{name} fails to hold {target}")),
    "disarm": (mark("{name} disarms {target}"), mark("{name} fails to disarm {target}")),
    "hold": (mark("{name} keeps a hold on {target}"), mark("{name} loses a hold on {target}")),
    "break-free": (mark("{name} breaks free of {target}"), mark("{name} struggles against {target}")),
}
_RAMS = mark("{name} rams {target}"), mark("{name} fails to ram {target}")
_CRASHES = mark("{name} smashes through {target}"), mark("{name} crashes into {target}")
_NOTICING = {
    None: mark("{name} is {state}"),
    "sight": mark("{name} sees {subject} and is {state}"),
    "close": mark("{name} senses {subject} and is {state}"),
    "sound": mark("{name} hears {subject} and is {state}"),
    "body": mark("{name} sees a body and is {state}"),
    "noise": mark("{name} hears a noise and is {state}"),
    "attack": mark("{name} is attacked and is {state}"),
}
_ACCIDENTS = {"crash": mark("the crash"), "ram": mark("the ram"), "blast": mark("the blast")}
_WAYS = {
    "long": mark("long"), "long right": mark("long right"), "right": mark("right"), "short right": mark("short right"),
    "short": mark("short"), "short left": mark("short left"), "left": mark("left"), "long left": mark("long left"),
}  # fmt: skip
DIRECTION_NAMES = (
    mark("east"), mark("south-east"), mark("south"), mark("south-west"),
    mark("west"), mark("north-west"), mark("north"), mark("north-east"),
)  # fmt: skip
"""By `Direction`."""


class Wording(NamedTuple):
    text: str
    rolls: tuple[Roll | None, ...] = ()
    note: str = ""
    """What explains the result, besides the dice."""


def report_wording(event: Event, view: View) -> Wording | None:
    """`view` is as it was before the event. None for a fact, and for the events of a mission."""
    title = view.catalogue.title
    match event:
        case events.Shot():
            return _shot(event, view)
        case events.Suppressed():
            return _suppressed(event, view)
        case events.Struck(attacker, _, _, weapon, style, _, roll):
            return Wording(_attack(_BLOWS[style], attacker, event, view), (roll,), tr(title(weapon)))
        case events.Rammed(vehicle, attacker, speed=speed, rolls=rolls):
            text = _attack(_RAMS, vehicle if attacker is None else attacker, event, view)
            return Wording(text, rolls, tr("{speed} m a turn", speed=speed))
        case events.StuntTried(roll=roll):
            return Wording(stunt_sentence(event, view), (roll,))
        case TalentUsed():
            return Wording(talent_sentence(event, view), note=talent_note(event, view))
        case events.Threw(roll=roll, timed=timed):
            return Wording(_throw(event, view), (roll,), tr("timed fuse") if timed else "")
        case events.Scattered(item, _, metres, way):
            # A side that sees only part of the path is not told how far it went.
            sentence = mark("{item} strays {metres} m") if metres else mark("{item} strays")
            return Wording(tr(sentence, item=tr(title(item)), metres=metres), note=tr(_WAYS[way]) if way else "")
        case events.Exploded(item):
            return Wording(tr("{item} goes off", item=tr(title(item))))
        case events.Crashed(vehicle, _, _, speed, damage, broke_through):
            text = tr(_CRASHES[not broke_through], name=figure_name(view, vehicle), target=_run_into(event, view))
            return Wording(text, note=tr("{speed} m a turn · {damage} damage", speed=speed, damage=damage))
        case events.Harmed(target, rolls=rolls):
            text = tr("{name} takes {damage}", name=figure_name(view, target), damage=damage_text(event))
            return Wording(text, rolls, joined(stopped_text(event), harm_origin(event, view)))
        case OrderFailed():
            return Wording(failure_sentence(event, view))
        case events.Fell(unit, fate=fate) if fate in _FATES:
            return Wording(tr(_FATES[fate], name=figure_name(view, unit)))
        case events.ShipDamaged(_, damage, roll):
            text = tr(SHIP_DAMAGE[damage])
            return Wording(tr("{damage} all through the ship", damage=text) if event.whole_ship else text, (roll,))
        case events.Noticed(roll=roll):
            return Wording(_noticed(event, view), (roll,))
        case events.Alarm(side, guard):
            text = (
                tr("The alarm sounds")
                if guard is None
                else tr("{name} raises the alarm", name=figure_name(view, guard))
            )
            return Wording(text, note=tr("All of {side} are alert", side=side_name(view, side)))
        case events.Notice(roll=roll):
            return Wording(notice_text(event, view), (roll,))
    return None


def direction_name(way: Direction) -> str:
    return tr(DIRECTION_NAMES[way])


def damage_text(harm: events.Harmed) -> str:
    if not harm.taken:
        return tr("no damage")
    return tr(mark("{points} damage to Body") if harm.vital else mark("{points} damage"), points=harm.taken)


def stopped_text(harm: events.Harmed) -> str:
    stopped = harm.dealt - harm.taken
    return tr("{stopped} of {dealt} stopped", stopped=stopped, dealt=harm.dealt) if stopped > 0 else ""


def harm_origin(harm: events.Harmed, view: View) -> str:
    """What did the damage, as far as it is known."""
    return tr(view.catalogue.title(harm.source)) or tr(_ACCIDENTS.get(harm.cause, ""))


def joined(*notes: str) -> str:
    return " · ".join(filter(None, notes))


def _shot(shot: events.Shot, view: View) -> Wording:
    if shot.target is None and shot.square is None:
        text = tr("{name} fires", name=figure_name(view, shot.attacker))
    else:
        text = _attack(_SHOTS[shot.cause], shot.attacker, shot, view)
    weapon = tr(view.catalogue.title(shot.weapon))
    weapon = tr("{weapon} burst", weapon=weapon) if shot.burst else weapon
    weapon = tr("{weapon} at power {power}", weapon=weapon, power=shot.power) if shot.power > 1 else weapon
    source = tr("from the {way}", way=direction_name(shot.bearing.turned(4))) if shot.attacker is None else ""
    return Wording(text, (shot.roll,), joined(weapon.strip(), source))


def _suppressed(fire: events.Suppressed, view: View) -> Wording:
    sentence = mark("{name} lays down fire") if fire.target is None else mark("{name} pins {target}")
    source = tr("from the {way}", way=direction_name(fire.bearing.turned(4))) if fire.attacker is None else ""
    text = tr(sentence, name=figure_name(view, fire.attacker), target=figure_name(view, fire.target))
    return Wording(text, note=joined(tr(view.catalogue.title(fire.weapon)), source))


def _attack(
    sentences: tuple[str, str], attacker: int | None, attack: events.Shot | events.Struck | events.Rammed, view: View
) -> str:
    target = tr("someone unseen")
    if figure := view.known(attack.target):
        target = (
            figure_name(view, figure.id)
            if isinstance(figure, Unit)
            else tr("the {thing}", thing=figure_name(view, figure.id))
        )
    elif attack.target is None and attack.square is not None and view.structure_left(attack.square) > 0:
        target = _obstacle(view, attack.square)
    return tr(sentences[not attack.hit], name=figure_name(view, attacker), target=target)


def _run_into(crash: events.Crashed, view: View) -> str:
    vehicle, square = view.vehicles.get(crash.vehicle), crash.square
    if crash.other is not None:
        return tr("the {thing}", thing=figure_name(view, crash.other))
    if square not in view.terrain or (vehicle and square == vehicle.square):
        return tr("the edge of the field")
    # Open ground there means a vehicle or a door that this side does not see.
    return tr("something") if vehicle and view.terrain[square] in drivable(view, vehicle) else _obstacle(view, square)


def _obstacle(view: View, square: Square) -> str:
    return tr("the {thing}", thing=tile_name(view.terrain[square]))


def _noticed(event: events.Noticed, view: View) -> str:
    name, subject = (
        figure_name(view, event.guard),
        tr("something") if event.subject is None else figure_name(view, event.subject),
    )
    if event.state is not None:
        return tr(_NOTICING[event.cause], name=name, subject=subject, state=state_name(event.state))
    if event.cause == "body":
        return tr("{name} does not notice {subject}'s body", name=name, subject=subject)
    return tr("{name} does not notice {subject}", name=name, subject=subject)


def _throw(throw: events.Threw, view: View) -> str:
    explosive, title = view.catalogue.explosives.get(throw.item), tr(view.catalogue.title(throw.item))
    vowel = title[:1].upper() in "AEIOU" and language_in_use().name == "en"
    if explosive and explosive.use == "missile":
        sentence = mark("{name} launches an {item}") if vowel else mark("{name} launches a {item}")
    else:
        sentence = mark("{name} throws an {item}") if vowel else mark("{name} throws a {item}")
    return tr(sentence, name=figure_name(view, throw.attacker), item=title)
