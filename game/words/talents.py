"""The words for talents: their use, their marks, and why a wind-up came to nothing."""

from game.model.talents import TalentUsed
from game.model.view import View
from game.words.text import mark, tr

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


def talent_sentence(event: TalentUsed, view: View) -> str:
    talent = view.catalogue.talents.get(event.talent)
    named = event.target is not None and not (event.stage == "broken" and talent and not talent.follows)
    name, target = view.name_of(event.attacker), view.name_of(event.target)
    return tr(_STAGES[event.stage][named], name=name, talent=view.catalogue.title(event.talent), target=target)


def talent_note(event: TalentUsed, view: View) -> str:
    if event.why:
        return tr(BREAK_CAUSES[event.why])
    if event.stage != "marked":
        return ""
    if view.catalogue.talents[event.talent].timing == "lane":
        return tr("Each step into it draws a shot until turn {turn} ends", turn=view.turn + 1)
    return tr("It lands as turn {turn} ends", turn=view.turn + 1)
