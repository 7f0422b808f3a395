"""Readout blocks for what an attack hangs on: whether it is made at all, and what an unseen order may do to it."""

from dataclasses import replace
from fractions import Fraction

from game.model.components import Pace
from game.model.orders import HOLD, Fire, Order
from game.model.snapshots import Figure, Unit
from game.model.stunts import Shove
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon, held_shots_for
from game.tactics.preview.cases import can_hide, cases, unseen_move
from game.tactics.preview.pinning import once_free, without_crossfire
from game.ui import theme
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import attack_tip, figure_line
from game.ui.play.preview.readout import Block, Note, Stat, percent
from game.words.text import tr

UNSEEN = Note("Enemies out of sight are not counted.")
GETS_TO_ATTACK = "Gets to attack"
_ON_FOOT: dict[Pace, str] = {"slow": "If it walks", "quick": "If it runs"}
_DRIVEN: dict[Pace, str] = {"slow": "If it drives slowly", "quick": "If it drives fast"}


def if_it_stays(view: View, id: int) -> str:
    """The condition on a figure about this target, to follow other words; empty if there is none."""
    unseen, figure = unseen_move(view, id), view.figure(id)
    if unseen == "undeclared":
        return " if it stays" if _on_foot(figure) else " as it is now"
    return " if it stops in sight" if unseen else ""


def target_line(view: View, shot: Attack) -> Stat:
    """The chance to hit one enemy where it stands, with its condition."""
    line = figure_line(view, shot.target, shot.chance, attack_tip(shot), theme.GOOD)
    return line._replace(label=line.label + if_it_stays(view, shot.target.id))


def _on_foot(figure: Figure | None) -> bool:
    return isinstance(figure, Unit) and figure.aboard is None


def happening_blocks(draft: OrderDraft, order: Order, target: int | None = None) -> list[Block]:
    """The chance that the attack is made at all, with what may prevent it. Nothing if it is sure to be."""
    odds, name = draft.turn_odds.of(order, target), draft.view.name_of(order.unit)
    if draft.turn_odds.outpaced:
        tip = "If it stays, and every order that comes before this one is carried out."
        earlier = [Stat("Friends down it first", f"up to {percent(odds.forestalled)}", tip)] if odds.forestalled else []
        return [*earlier, Note(f"The enemy attacks first, and may stop {name}.", theme.GOLD)]
    if odds.happens == 1:
        return []
    causes = (
        (f"{name} is stopped first", odds.stopped, "By the known fire on its way, a ram, a hold or a blast."),
        (
            "The target is down first",
            odds.forestalled,
            "By your earlier orders. It then takes the best one left.",
        ),
        ("The gun jams first", odds.jammed, "On a shot at another target."),
    )
    tip = "The chance that the order makes any roll at this target, after all the attacks that you know of."
    line = Stat(GETS_TO_ATTACK, percent(odds.happens), tip, theme.GOLD)
    return [line, *(Stat(label, percent(chance), why, theme.MUTED) for label, chance, why in causes if chance)]


def case_blocks(draft: OrderDraft, order: Order, part: Fire, shot: Attack) -> list[Block]:
    """The first shot's chance for each move that the target may be given, and what the shooter does then."""
    view, field, target = draft.view, draft.attack_preview(order).field, shot.target
    manner, name = held_shots_for(field, shot.attacker, part), view.name_of(order.unit)
    on_the_move = order.move is None and part.least < HOLD
    blocks: list[Block] = []
    if unseen_move(view, target.id) == "undeclared":
        found = cases(field, shot, manner, on_the_move)
        for pace, label in (_ON_FOOT if _on_foot(target) else _DRIVEN).items():
            if alike := [case for case in found if case.pace == pace]:
                value = " · ".join(f"{'in cover ' * case.covered}{percent(case.attack.chance)}" for case in alike)
                tip = f"At about this range, in the open or behind hard cover. {attack_tip(alike[0].attack)}"
                blocks.append(Stat(label, value, tip, theme.GOLD))
        then = f"If it moves, {name} fires as it goes. " if on_the_move else ""
        then += "It can get out of sight. " if can_hide(field, shot.attacker, target) else ""
        blocks.append(Note(f"{then}With no shot at it, {name} takes the best target left."))
    if part.aimed and draft.turn_odds.outpaced:
        arm = find_weapon(field, shot.attacker, shot.blow.source)
        if isinstance(spoilt := ranged_attack(field, shot.attacker, target, arm, replace(manner, aimed=False)), Attack):
            blocks.insert(0, Stat(f"If {name} is hit first", percent(spoilt.chance), attack_tip(spoilt), theme.GOLD))
    if draft.turn_odds.outpaced and (alone := without_crossfire(field, shot, manner)):
        blocks.append(Stat(tr("If the crossfire is broken"), percent(alone.chance), attack_tip(alone), theme.GOLD))
    if rulebook_of(view).declares_orders and (free := once_free(field, shot, manner)):
        blocks.append(Stat(tr("If the pin ends first"), percent(free.chance), attack_tip(free), theme.GOLD))
    for other, upset in draft.attack_preview(order).upsets:
        who = view.name_of(other.unit)
        shoves = isinstance(other.action, Shove)
        label = tr("If {name} shifts the cover", name=who) if shoves else tr("If {name} fails to break it", name=who)
        blocks.append(Stat(label, percent(upset.chance), attack_tip(upset), theme.GOLD))
    return blocks


def landing_odds(draft: OrderDraft, order: Order, chance: Fraction) -> tuple[Fraction, str, list[Block]]:
    """A throw's headline chance, its words and its other case. `chance` takes the figure aimed at to be there."""
    preview, words = draft.attack_preview(order), tr("lands on that square")
    if (figure := preview.aimed_at) is None:
        return chance, words, []
    unseen = unseen_move(draft.view, figure.id)
    falls = Fraction() if unseen else draft.turn_odds.falls_first(order, figure)
    if not (unseen or falls) or (gone := preview.lands_if_gone) == chance:
        return chance, words, []
    name = draft.view.name_of(figure.id)
    if unseen == "undeclared":
        words = tr("lands on that square if {name} stays", name=name)
    elif unseen:
        words = tr("lands on that square if {name} stops there", name=name)
    tip = tr("The pace and stance of whoever is on the square bear on the roll.")
    line = Stat(tr("If {name} is gone or down", name=name), percent(gone), tip, theme.GOLD)
    return chance + falls * (gone - chance), words, [line]


def out_of_sight_note(view: View, order: Order) -> Note:
    name = view.name_of(order.unit)
    words = f"Its path runs to the edge of your sight, and may go on. {name} fires if it ends in the line of fire"
    return Note(f"{words}, or else takes the best target left.", theme.GOLD)
