"""The words for a recap's casualties: who was hurt, by what, and how it ended."""

from collections.abc import Iterable

from game.language import listed, mark, tr, trn
from game.language.names import state_name
from game.model.events import Harmed
from game.model.snapshots import Unit
from game.model.view import View
from game.tactics.withdrawal import bearer_of
from game.words.figures import figure_name
from game.words.log.events import harm_origin

FATES = {
    "unconscious": mark("{name} fell unconscious"),
    "out": mark("{name} is out of the battle"),
    "dead": mark("{name} was killed"),
    "wrecked": mark("{name} was wrecked"),
}


def clock_text(view: View, unit: Unit, turns: int) -> str:
    """For one who is dying under the house rule `bleed-out`."""
    if bearer_of(view, unit).id != unit.id:
        return tr("Carried: the clock waits")
    return tr("Dies this turn") if turns == 1 else trn("{count} turn to live", "{count} turns to live", turns)


def culprit_text(harm: Harmed, view: View, blast: str = "") -> str:
    """`blast` is what was last seen to go off. Harm from an unseen hand does not name it."""
    if harm.cause == "blast" and not harm.source and blast:
        return f"{tr('someone unseen')} ({tr(view.catalogue.title(blast))})"
    origin = harm_origin(harm, view)
    if harm.attacker is None or harm.cause in ("crash", "hazard"):
        return origin or (tr("someone unseen") if harm.cause in ("shot", "melee") else tr("a hazard"))
    name = figure_name(view, harm.attacker)
    return f"{name} ({tr('rammed') if harm.cause == 'ram' else origin})" if origin else name


def casualty_text(name: str, fate: str, blows: Iterable[tuple[str, int]], conditions: Iterable[str]) -> str:
    """`blows` are the points taken from each culprit."""
    damage = ", ".join(tr("{points} from {culprit}", points=points, culprit=culprit) for culprit, points in blows)
    states = listed(map(state_name, dict.fromkeys(conditions)))
    if fate:
        return tr(FATES[fate], name=name) + (f": {damage}" if damage else "")
    if damage and states:
        return tr("{name} took {damage}, and was {states}", name=name, damage=damage, states=states)
    return tr(
        mark("{name} took {damage}") if damage else mark("{name} was {states}"), name=name, damage=damage, states=states
    )
