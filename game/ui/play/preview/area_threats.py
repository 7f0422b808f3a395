"""Readout blocks for the grenades and rams that threaten a square, and for bunching."""

from game.language import mark, proper, tr
from game.language.names import mid_sentence
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.preview.area_threats import AreaThreat, bunched_with, widest_grenade
from game.ui import theme
from game.ui.play.advice import ADVICE
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import names_of, truncated
from game.ui.play.preview.readout import Block, Note, Stat, Subhead, percent

_THREAT_TIPS = {
    True: (
        mark("The chance of being run down by the {vehicle}, if {name} goes for it."),
        mark("The chance of being run down by the {vehicle}, by the order that {name} has."),
    ),
    False: (
        mark("The chance of being in the blast, if {name} goes for it."),
        mark("The chance of being in the blast, by the order that {name} has."),
    ),
}


def _threat_line(view: View, threat: AreaThreat) -> Stat:
    name, means, ram = (
        proper(threat.enemy.sheet.name),
        tr(view.catalogue.title(threat.means)),
        threat.means in view.catalogue.vehicles,
    )
    label = ", ".join([name, tr("ram") if ram else mid_sentence(means), *[tr("ordered")] * threat.declared])
    if threat.chance is None:
        tip = tr("{name} cannot throw at it from where it stands, but is within a walk and a throw.", name=name)
        return Stat(label, tr("if it moves"), tip, theme.GOLD, threat.enemy.side)
    tip = tr(_THREAT_TIPS[ram][threat.declared], vehicle=means, name=name)
    return Stat(label, percent(threat.chance), tip, theme.BAD, threat.enemy.side)


def area_threat_blocks(draft: OrderDraft, field: View, unit: Unit) -> list[Block]:
    lines = [_threat_line(field, threat) for threat in draft.area_threats.against(field, unit)]
    return [Subhead(tr("Grenades and rams")), *truncated(lines, 3)] if lines else []


def bunching_notes(field: View, unit: Unit) -> list[Block]:
    """One friend makes a bunch once an enemy has been seen with a grenade. Until then it takes more."""
    remembered = (ghost.figure for ghost in field.ghosts.values())
    enemies = [*field.enemies, *(figure for figure in remembered if isinstance(figure, Unit) and figure.up)]
    radii = [grenade.radius for enemy in enemies if (grenade := widest_grenade(field, enemy))]
    friends = bunched_with(field, unit, max(radii, default=ADVICE.bunching_metres)) if unit.on_foot else []
    if len(friends) < (1 if radii else ADVICE.bunch):
        return []
    names = names_of(field, [friend.id for friend in friends])
    if friends[1:]:
        return [Note(tr("Bunched with {names}: one grenade could catch them all.", names=names), theme.GOLD)]
    return [Note(tr("Bunched with {name}: one grenade could catch both.", name=names), theme.GOLD)]
