"""The words for talents: their use, their marks, and why a wind-up came to nothing."""

from game.content.schema.talents import Specialist, Talent
from game.language import mark, tr, trn
from game.model.talents import TalentUsed
from game.model.view import View
from game.tactics.readiness import TalentStatus
from game.words.figures import figure_name

# Each pair is for a talent with no known target, and with one.
_STAGES = {
    "used": (mark("{name} uses {talent}"), mark("{name} uses {talent} on {target}")),
    "marked": (mark("{name} readies {talent}"), mark("{name} readies {talent} for {target}")),
    "landed": (mark("{talent} lands"), mark("{talent} lands on {target}")),
    "broken": (mark("{talent} comes to nothing"), mark("{talent} comes to nothing, and {target} is spared")),
    "second-phase": (mark("{name} begins a second phase"),) * 2,
}
BREAK_CAUSES = {
    "down": mark("Its maker is down"),
    "disabled": mark("Its maker cannot act"),
    "pinned": mark("Its maker is pinned"),
    "shoved": mark("Its maker was knocked off its feet or its square"),
    "wounded": mark("Its maker was wounded"),
    "no-line": mark("Its maker has lost the line or the range"),
    "not-alone": mark("The target is not alone"),
    "no-target": mark("The target is gone"),
}
_TIMINGS = {
    "now": mark("At once"),
    "wind-up": mark("Wind-up"),
    "lane": mark("Lane"),
    "each-turn": mark("Always on"),
    "on-fall": mark("When it falls"),
    "second-phase": mark("As phase 2 begins"),
}


def introduction(kind: Specialist) -> str:
    return tr("{kind}: {description}", kind=tr(kind.title), description=tr(kind.description))


def talent_facts(talent: Talent) -> str:
    """Such as `Wind-up · 60 m · rests 2 turns`."""
    facts = [tr(_TIMINGS[talent.timing])]
    facts += [tr("{metres} m", metres=talent.range)] if talent.range else []
    facts += [trn("{count} charge", "{count} charges", talent.charges)] if talent.charges else []
    facts += [trn("rests {count} turn", "rests {count} turns", talent.cooldown)] if talent.cooldown else []
    return " · ".join(facts)


def readiness_text(status: TalentStatus) -> str:
    """Short enough for a button."""
    if not status.in_phase:
        return tr("phase {phase}", phase=status.talent.phase)
    if not status.talent.ordered:
        return tr("by itself")
    if status.charges == 0:
        return tr("spent")
    if status.wait:
        return trn("{count} turn", "{count} turns", status.wait)
    return tr("ready") if status.charges is None else tr("{count} left", count=status.charges)


def mark_label(talent: Talent, turns: int) -> str:
    """`turns` is 0 in the turn at whose end it lands or closes."""
    if talent.timing == "lane":
        return tr("{talent}: fires at each step", talent=tr(talent.title))
    if talent.escape:
        return tr("Escapes next turn") if turns else tr("Escapes this turn")
    return tr(mark("{talent}: next turn") if turns else mark("{talent}: this turn"), talent=tr(talent.title))


def answers_text(talent: Talent) -> str:
    if talent.fragile:
        return tr("It is broken if its maker is wounded, pinned, stunned or shoved.")
    return tr("It is broken if its maker is pinned, stunned, shoved or felled.")


def talent_sentence(event: TalentUsed, view: View) -> str:
    talent = view.catalogue.talents.get(event.talent)
    named = event.target is not None and not (event.stage == "broken" and talent and not talent.follows)
    name, target = figure_name(view, event.attacker), figure_name(view, event.target)
    return tr(_STAGES[event.stage][named], name=name, talent=tr(view.catalogue.title(event.talent)), target=target)


def talent_note(event: TalentUsed, view: View) -> str:
    if event.why:
        return tr(BREAK_CAUSES[event.why])
    if event.stage != "marked":
        return ""
    if view.catalogue.talents[event.talent].timing == "lane":
        return tr("Each step into it draws a shot until turn {turn} ends", turn=view.turn + 1)
    return tr("It lands as turn {turn} ends", turn=view.turn + 1)
