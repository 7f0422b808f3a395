"""The attacks that threaten a unit, in few words for its figure and in full for its tooltip."""

from game.language import tr, trn
from game.language.formats import first_few
from game.model.view import View
from game.tactics.preview.incoming import Incoming, KnownAttack
from game.words.figures import figure_name


def _points(mean: float) -> str:
    return str(round(mean)) if mean > 0.5 else "<1"


def _percent(chance: float) -> int:
    return max(1, min(99, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)


def harm_text(incoming: Incoming) -> str:
    """The expected damage. A plus or a question mark stands for attacks whose odds are not known."""
    if all(attack.unseen for attack in incoming.attacks):
        return "?"
    figure = f"−{_points(incoming.mean)}" if incoming.mean > 0.5 else _points(incoming.mean)
    return f"{figure}+" if incoming.unseen else figure


def drop_text(incoming: Incoming) -> str:
    if all(attack.unseen for attack in incoming.attacks):
        return tr("odds not known")
    return tr("{chance}% down", chance=_percent(incoming.drop))


def attackers_text(view: View, incoming: Incoming, most: int) -> str:
    """Names the `most` who will do the worst, and counts the rest."""
    worst = dict.fromkeys(attack.attacker for attack in sorted(incoming.attacks, key=lambda attack: -attack.mean))
    return tr("from {names}", names=first_few([figure_name(view, id) for id in worst], most))


def exposure_text(enemies: int) -> str:
    return trn("{count} could attack", "{count} could attack", enemies)


def incoming_lines(view: View, incoming: Incoming) -> list[str]:
    """What each part of a figure's tag means, and then each attack."""
    lines = []
    if not all(attack.unseen for attack in incoming.attacks):
        lines.append(tr("The red tag is the damage to expect from known attacks."))
    if incoming.unseen:
        lines.append(tr("A + or ? on the tag is an attack whose odds are not known."))
    return [*lines, *(attack_text(view, attack) for attack in incoming.attacks)]


def attack_text(view: View, attack: KnownAttack) -> str:
    name = figure_name(view, attack.attacker)
    if attack.unseen:
        return tr("{name} will attack it, from a place or with a weapon that you have not seen.", name=name)
    values = {"name": name, "points": _points(attack.mean), "drop": _percent(attack.drop)}
    if attack.happens > 0.995:
        return tr("{name} will attack it: {points} damage expected, {drop}% to down it.", **values)
    return tr(
        "{name} will attack it unless stopped first ({stopped}%): {points} damage expected, {drop}% to down it.",
        stopped=_percent(1 - attack.happens),
        **values,
    )
