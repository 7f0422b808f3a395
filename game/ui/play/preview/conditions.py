"""Readout blocks for what an attack hangs on: whether it is made at all, and what an unseen order may do to it."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from game.language import mark, tr
from game.model.components import Pace
from game.model.orders import HOLD, Fire, Order
from game.model.snapshots import Figure, Unit
from game.model.stunts import Shove
from game.model.view import View
from game.rules.registry import rulebook_of
from game.tactics.combat.attacks import Attack
from game.tactics.combat.fire_and_move import is_pinned
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon, held_shots_for
from game.tactics.preview.cases import can_hide, cases, unseen_move
from game.tactics.preview.pinning import at_freed_target, once_free, once_pinned, without_crossfire
from game.ui import theme
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.odds import attack_tip, figure_line
from game.ui.play.preview.readout import Block, Need, Note, Stat, percent
from game.words.figures import figure_name

GETS_TO_ATTACK = mark("Gets to attack")
Proviso = Literal["stays", "as-now", "stops"]
_PROVISOS: dict[Proviso, str] = {
    "stays": mark("{what} if it stays"),
    "as-now": mark("{what} as it is now"),
    "stops": mark("{what} if it stops in sight"),
}
_ON_FOOT: dict[Pace, str] = {"slow": mark("If it walks"), "quick": mark("If it runs")}
_DRIVEN: dict[Pace, str] = {"slow": mark("If it drives slowly"), "quick": mark("If it drives fast")}


def unseen_note() -> Note:
    return Note(tr("Enemies out of sight are not counted."))


def proviso(view: View, id: int) -> Proviso | None:
    """What odds against this figure hang on, where its move is not known."""
    unseen = unseen_move(view, id)
    if unseen == "undeclared":
        return "stays" if _on_foot(view.figure(id)) else "as-now"
    return "stops" if unseen else None


def if_it_stays(view: View, id: int, what: str) -> str:
    """`what` is a name, or words such as `to hit`."""
    return tr(_PROVISOS[key], what=what) if (key := proviso(view, id)) else what


def target_line(view: View, shot: Attack) -> Stat:
    """The chance to hit one enemy where it stands, with its condition."""
    line = figure_line(view, shot.target, shot.chance, attack_tip(shot), theme.GOOD)
    return line._replace(label=if_it_stays(view, shot.target.id, line.label))


def _on_foot(figure: Figure | None) -> bool:
    return isinstance(figure, Unit) and figure.aboard is None


def happening_blocks(draft: OrderDraft, order: Order, target: int | None = None) -> list[Block]:
    """The chance that the attack is made at all, with what may prevent it. Nothing if it is sure to be."""
    odds, name = draft.turn_odds.of(order, target), figure_name(draft.view, order.unit)
    jolt = tr("The ride is too rough"), odds.jolted, tr("If the vehicle crashes through, the jolt costs this action.")
    if draft.turn_odds.outpaced:
        tip = tr("If it stays, and every order that comes before this one is carried out.")
        earlier = (
            [Stat(tr("Friends down it first"), tr("up to {chance}", chance=percent(odds.forestalled)), tip)]
            if odds.forestalled
            else []
        )
        return [
            *earlier,
            *([Stat(jolt[0], percent(odds.jolted), jolt[2], theme.BAD)] if odds.jolted else []),
            Note(tr("The enemy attacks first, and may stop {name}.", name=name), theme.GOLD, Need.CAUTION),
        ]
    if odds.happens == 1:
        return []
    causes = (
        (
            tr("{name} is stopped first", name=name),
            odds.stopped,
            tr("By the known fire on its way, a ram, a hold or a blast."),
        ),
        (
            tr("The target is down first"),
            odds.forestalled,
            tr("By your earlier orders. It then takes the best one left."),
        ),
        (tr("The gun jams first"), odds.jammed, tr("On a shot at another target.")),
        jolt,
    )
    tip = tr("The chance that the order makes any roll at this target, after all the attacks that you know of.")
    line = Stat(tr(GETS_TO_ATTACK), percent(odds.happens), tip, theme.GOLD)
    return [line, *(Stat(label, percent(chance), why, theme.MUTED) for label, chance, why in causes if chance)]


def case_blocks(draft: OrderDraft, order: Order, part: Fire, shot: Attack) -> list[Block]:
    """The first shot's chance for each move that the target may be given, and what the shooter does then."""
    view, field, target = draft.view, draft.attack_preview(order).field, shot.target
    manner, name = held_shots_for(field, shot.attacker, part), figure_name(view, order.unit)
    on_the_move = order.move is None and part.least < HOLD
    blocks: list[Block] = []
    if unseen_move(view, target.id) == "undeclared":
        found = cases(field, shot, manner, on_the_move)
        for pace, label in (_ON_FOOT if _on_foot(target) else _DRIVEN).items():
            if alike := [case for case in found if case.pace == pace]:
                chances = ((case.covered, percent(case.attack.chance)) for case in alike)
                value = " · ".join(
                    tr("in cover {chance}", chance=chance) if covered else chance for covered, chance in chances
                )
                tip = tr("At about this range, in the open or behind hard cover.") + " " + attack_tip(alike[0].attack)
                blocks.append(Stat(tr(label), value, tip, theme.GOLD))
        then = [tr("If it moves, {name} fires as it goes.", name=name)] if on_the_move else []
        then += [tr("It can get out of sight.")] if can_hide(field, shot.attacker, target) else []
        then.append(tr("With no shot at it, {name} takes the best target left.", name=name))
        blocks.append(Note(" ".join(then), need=Need.ASIDE))
    if part.aimed and draft.turn_odds.outpaced:
        arm = find_weapon(field, shot.attacker, shot.blow.source)
        if isinstance(spoilt := ranged_attack(field, shot.attacker, target, arm, replace(manner, aimed=False)), Attack):
            blocks.insert(
                0, Stat(tr("If {name} is hit first", name=name), percent(spoilt.chance), attack_tip(spoilt), theme.GOLD)
            )
    if is_pinned(view.units[order.unit]) and not is_pinned(shot.attacker):
        blocks.append(Note(tr("The pin on {name} will have ended by then.", name=name), theme.GOOD, Need.CAUTION))
    if rulebook_of(view).declares_orders:
        turns = (
            (tr("If {name} is pinned first", name=name), once_pinned(view, field, shot, manner)),
            (tr("If the pin ends first"), once_free(field, shot, manner)),
            (tr("If the target's pin ends first"), at_freed_target(field, shot, manner)),
            (tr("If the crossfire is broken"), without_crossfire(field, shot, manner)),
        )
        blocks += [
            Stat(label, percent(other.chance), attack_tip(other), theme.GOLD)
            for label, other in turns
            if other and other.chance != shot.chance
        ]
    for earlier, upset in draft.attack_preview(order).upsets:
        who = figure_name(view, earlier.unit)
        shoves = isinstance(earlier.action, Shove)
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
    name = figure_name(draft.view, figure.id)
    if unseen == "undeclared":
        words = tr("lands on that square if {name} stays", name=name)
    elif unseen:
        words = tr("lands on that square if {name} stops there", name=name)
    tip = tr("The pace and stance of whoever is on the square bear on the roll.")
    line = Stat(tr("If {name} is gone or down", name=name), percent(gone), tip, theme.GOLD)
    return chance + falls * (gone - chance), words, [line]


def out_of_sight_note(view: View, order: Order) -> Note:
    name = figure_name(view, order.unit)
    words = tr(
        "Its path runs to the edge of your sight, and may go on. {name} fires if it ends in the line of fire, "
        "or else takes the best target left.",
        name=name,
    )
    return Note(words, theme.GOLD)
