"""Readout blocks for talents: a unit's own, what a use would do, and the marks on a square."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from game.grid.geometry import Square
from game.language import mark, number, proper, tr, trc, trn
from game.language.names import state_name
from game.model.snapshots import Unit
from game.model.talents import Boss, Exposed, Shielding, WindingUp
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.shields import shield_is_up
from game.tactics.preview.harm_odds import talent_drop
from game.tactics.preview.talents import TalentPreview, mark_preview, wind_up_danger
from game.tactics.readiness import specialist_of, talents_of
from game.tactics.talents.effect import EffectPreview
from game.tactics.talents.marks import known_marks
from game.ui import theme
from game.ui.board.sprites.talents import DANGER, talent_icon
from game.ui.play.preview.odds import attack_tip
from game.ui.play.preview.readout import Block, Note, Stat, Subhead, percent
from game.words.figures import figure_name
from game.words.log.talents import BREAK_CAUSES, answers_text, mark_label, readiness_text, talent_facts

_SURE_EFFECTS = {
    "pin": mark("{name} is pinned"),
    "expose": mark("{name} is exposed"),
    "push": mark("{name} is knocked down"),
    "pull": mark("{name} is hauled in"),
    "leap": mark("{name} leaps there"),
    "send": mark("{name} walks there"),
    "shield": mark("{name} raises a shield"),
    "escape": mark("{name} leaves the battle"),
    "seize": mark("Its side has the next initiative"),
    "scan": mark("Hidden enemies are shown"),
}


def talent_card_blocks(view: View, unit: Unit) -> list[Block]:
    kind, known = specialist_of(view, unit), talents_of(view, unit)
    blocks: list[Block] = [Note(tr(kind.description), theme.TEXT)] if kind else []
    if kind and (boss := unit.get(Boss)):
        at = unit.health.full * kind.second_phase // 100
        value = tr("at {points} health", points=at) if boss.phase == 1 else tr("begun")
        blocks.append(Stat(tr("Second phase"), value, tr("It gains talents, and can try to escape."), DANGER))
    if winding := unit.get(WindingUp):
        talent = view.catalogue.talents[winding.mark.talent]
        blocks += [Note(mark_label(talent, winding.mark.turn - view.turn), DANGER), Note(answers_text(talent))]
    if unit.get(Shielding):
        up = shield_is_up(view, unit)
        blocks.append(
            Stat(tr("Shield"), trc("shield", "up") if up else trc("shield", "down"), tr("A pin or a stun lowers it."))
        )
    if exposed := unit.get(Exposed):
        tip = tr("It gets no good of cover or shields, and is easier to hit.")
        blocks.append(Stat(tr("Exposed"), tr("to turn {turn}", turn=exposed.until), tip, theme.GOLD))
    blocks += [Subhead(tr("Talents"))] if known else []
    for status in known:
        talent, colour = status.talent, theme.TEXT if status.ready else theme.MUTED
        tip, icon = f"{tr(talent.description)}\n{talent_facts(talent)}", partial(talent_icon, talent.icon)
        blocks.append(Stat(tr(talent.title), readiness_text(status), tip, colour, icon=icon))
    return blocks


def effect_blocks(view: View, side: int, effects: Sequence[EffectPreview]) -> list[Block]:
    """`side` is whose good or harm the colours go by."""
    last_harm = {effect.unit.id: place for place, effect in enumerate(effects) if effect.harm}
    drops = {place: talent_drop(rulebook_of(view), effects, id) for id, place in last_harm.items()}
    return [line for at, each in enumerate(effects) for line in _effect_lines(view, side, each, drops.get(at))]


def _effect_lines(view: View, side: int, effect: EffectPreview, drop: Fraction | None) -> Iterator[Stat]:
    name, emblem = proper(effect.unit.sheet.name), effect.unit.side
    colour = theme.GOOD if view.hostile(side, emblem) else theme.BAD
    if attack := effect.attack:
        label = tr("{shooter} hits {name}", shooter=figure_name(view, attack.attacker.id), name=name)
        yield Stat(label, percent(attack.chance), attack_tip(attack), colour, emblem)
    elif harm := effect.harm:
        points = [points for points, chance in harm.damage.items() if chance]
        span = f"{min(points)}–{max(points)}" if len(points) > 1 else str(points[0])
        tip = tr("After armour, with no roll to hit: {mean} on average.", mean=number(float(harm.exact_mean), 1))
        yield Stat(tr("{name} takes", name=name), span, tip, colour, emblem)
    if drop:
        tip = tr("The chance that this alone takes it out of the fight.")
        yield Stat(tr("{name} goes down", name=name), percent(drop), tip, colour, emblem)
    if effect.condition and effect.condition_chance:
        label = tr("{name} is {state}", name=name, state=state_name(effect.condition))
        yield Stat(label, percent(effect.condition_chance), tr("If it is still up."), colour, emblem)
    match effect.effect:
        case "heal":
            yield Stat(tr("{name} regains", name=name), str(effect.points), "", theme.GOOD, emblem)
        case "revive":
            yield Stat(tr("{name} gets up with", name=name), str(effect.points), "", theme.GOOD, emblem)
        case "breach":
            yield Stat(tr("Walls and cover broken"), _squares(effect.squares))
        case "cloud":
            yield Stat(tr("The cloud covers"), _squares(effect.squares))
        case key if key in _SURE_EFFECTS:
            yield Stat(tr(_SURE_EFFECTS[key], name=name), tip=tr("With no roll."), side=emblem)


def _squares(squares: Sequence[Square]) -> str:
    return trn("{count} square", "{count} squares", len(squares))


def mark_blocks(view: View, square: Square) -> list[Block]:
    """The marks that cover a square, or follow the unit on it."""
    blocks: list[Block] = []
    for known in known_marks(view):
        talent, target = known.talent, known.target
        if (target and target.square == square) if talent.follows else square in known.mark.squares:
            icon, label = partial(talent_icon, talent.icon), mark_label(talent, known.mark.turn - view.turn)
            blocks += [Stat(label, icon=icon), Note(f"{tr(talent.description)} {answers_text(talent)}")]
            if fails := mark_preview(view, known).fails:
                blocks.append(Note(tr("As things stand it fails. {cause}.", cause=tr(BREAK_CAUSES[fails])), theme.GOOD))
    return blocks


def _threats(field: View, unit: Unit) -> Iterator[tuple[TalentPreview, list[EffectPreview]]]:
    """Each wind-up that would catch the unit, with what it would do to it."""
    for preview in wind_up_danger(field, unit):
        own = [each for each in preview.effects if each.unit.id == unit.id or _is_shooter(each, unit)]
        if own or preview.talent.volley:
            yield preview, own


def _is_shooter(effect: EffectPreview, unit: Unit) -> bool:
    return effect.attack is not None and effect.attack.attacker.id == unit.id


def wind_up_blocks(field: View, unit: Unit) -> list[Block]:
    """What the known wind-ups would do to a unit that stands on `field` where it would be."""
    blocks: list[Block] = []
    for preview, effects in _threats(field, unit):
        talent = preview.talent
        label, icon = mark_label(talent, preview.lands - field.turn), partial(talent_icon, talent.icon, colour=DANGER)
        blocks.append(Stat(label, tip=f"{tr(talent.description)}\n{answers_text(talent)}", icon=icon))
        blocks += effect_blocks(field, unit.side, effects)
    return [Subhead(tr("It would be caught")), *blocks] if blocks else []


def wind_up_warnings(field: View, unit: Unit) -> list[str]:
    """For marked ground alone. A mark that follows its target is answered by others, whose dice are yet to fall."""
    due = (preview.talent for preview, _ in _threats(field, unit) if preview.lands <= field.turn)
    return [tr("It will be where {talent} lands.", talent=tr(talent.title)) for talent in due if not talent.follows]
