"""Readout blocks for odds: hit chances, modifiers, damage and the danger of a path."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from game.language import number, trn
from game.language.formats import first_few
from game.language.names import state_name
from game.language.text import Language, language_in_use, mark, tr
from game.model.snapshots import Figure, Vehicle
from game.model.state import BattleState
from game.model.view import View
from game.rules.factors import Factor, factors
from game.rules.registry import rulebook_of
from game.rules.rolls import Modifier, RollTable, SkillRoll
from game.rules.rulebook import Rulebook
from game.tactics.combat.attacks import Attack
from game.tactics.preview.danger import StepDanger
from game.ui import theme
from game.ui.play.preview.readout import (
    Block,
    Detail,
    Factors,
    GradeBar,
    Headline,
    Note,
    Stat,
    Subhead,
    percent,
    whole_percent,
)
from game.words.figures import figure_name
from game.words.modifiers import modifier_text, needs_text
from game.words.rulebooks import grade_names

_UNIT_TIPS = {
    "shifts": mark("Columns of the resolution table. Each one to the right makes a hit likelier and harder."),
    "points": mark("Added to the number that the d100 must roll at or under."),
    "dice": mark("Six-sided dice that are rolled and added up."),
    "tiers": mark("Each tier raises the total that the dice must reach, so fewer is better."),
    "roll": mark("Added to the total of the dice."),
    "score": mark("The ability that is checked."),
    "steps": mark("Shifts on the check. Each one up makes a success likelier."),
}
_MOST_FACTORS = 5
_FACTOR_TIP = mark("The points of chance that this adds to the roll or takes from it, with all else as it is.")
_NO_GAIN_TIP = mark("With all else as it is, the chance would be the same without it.")
EXACT_TIP = mark("The chance of the roll, if it is made. What it hangs on is given below.")


def chance_colour(chance: Fraction) -> theme.Colour:
    """For a chance that the player wants. What cannot happen is never green."""
    return theme.GOOD if chance else theme.MUTED


def drop_label(target: Figure) -> str:
    return tr("Wrecks it") if isinstance(target, Vehicle) else tr("Kills it") if target.unconscious else tr("Downs it")


def modifier_line(modifier: Modifier) -> Stat:
    value, unit = modifier.value, modifier.unit
    signed = f"{value:+}".replace("-", "−") if value else "0"
    shown = {
        "dice": tr("{dice}d", dice=value),
        "score": str(value),
        "steps": trn("{signed} shift", "{signed} shifts", abs(value), signed=signed),
        "tiers": trn("{signed} tier", "{signed} tiers", abs(value), signed=signed),
    }.get(unit, signed)
    gain = -value if unit == "tiers" else value
    colour = theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.MUTED
    return Stat(modifier_text(modifier), shown, tr(_UNIT_TIPS[unit]), colour)


def roll_blocks(
    field: BattleState, trial: SkillRoll, words: str, chance: Fraction | None = None, graded: bool = True
) -> list[Block]:
    """The chance, and why: what counts most or, in detail, the whole roll. `chance` replaces the roll's own."""
    faces, names = trial.faces, grade_names(field)
    headline = Headline(percent(faces.chance if chance is None else chance), words, tr(EXACT_TIP))
    blocks: list[Block] = [Subhead(tr("The roll"))]
    if graded and len(trial.modifiers) > 1:
        blocks.append(GradeBar(names, faces.grades, _hitting_grades(faces)))
    needs = Stat(
        tr("Needs"), needs_text(faces.terms), tr("What all of the above comes to, in the rulebook's words."), total=True
    )
    return [headline, Detail((*blocks, *map(modifier_line, trial.modifiers), needs), _plain_blocks(field, trial))]


def factor_line(factor: Factor) -> Stat:
    gain = factor.gain
    points = whole_percent(abs(gain))
    value = f"{'+' if gain > 0 else '−'}{points or '<1'}%" if gain else "0%"
    colour = theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.MUTED
    return Stat(modifier_text(factor.modifier), value, tr(_FACTOR_TIP if gain else _NO_GAIN_TIP), colour)


def _plain_blocks(field: BattleState, trial: SkillRoll) -> tuple[Block, ...]:
    lines = [factor_line(factor) for factor in factors(rulebook_of(field), trial)]
    if len(lines) > _MOST_FACTORS:
        rest = lines[_MOST_FACTORS - 1 :]
        tip = "\n".join(f"{line.label} {line.value}" for line in rest)
        lines[_MOST_FACTORS - 1 :] = [
            Stat(trn("{count} lesser thing", "{count} lesser things", len(rest)), "…", tip, theme.MUTED)
        ]
    return (Factors(tuple(lines)),) if lines else ()


def _hitting_grades(faces: RollTable) -> int:
    return max((verdict.grade + 1 for verdict, _ in faces.stage.weighted if verdict.hit), default=0)


def damage_lines(damage: Mapping[int, Fraction]) -> list[Block]:
    hits = [points for points, chance in damage.items() if points and chance]
    if not hits:
        return []
    mean = float(sum(points * chance for points, chance in damage.items()))
    span = f"{min(hits)}–{max(hits)}" if len(hits) > 1 else str(hits[0])
    return [
        Stat(tr("Damage"), span, tr("The least and the most that a hit takes from the target, after its armour.")),
        Stat(tr("On average"), number(mean, 1), tr("Points taken after armour, with misses counted as 0.")),
    ]


def effect_blocks(view: View, attack: Attack, fitting: Fraction | None = None, totals: bool = True) -> list[Block]:
    """The damage and effects of one attack. `fitting` replaces a shot's chance of damaging a component.

    Without `totals` it leaves out the mean and the chance to drop, which the caller gives for a whole volley.
    """
    target, effect = attack.target, view.catalogue.harmful[attack.blow.source].effect
    lines = damage_lines(attack.harm.damage)[: 2 if totals else 1]
    if totals and attack.drop_chance:
        tip = tr("The chance that this one attack takes the target out of the fight, or kills one who is unconscious.")
        lines.append(Stat(drop_label(target), percent(attack.drop_chance), tip, theme.GOOD))
    if effect and attack.effect_chance:
        tip = tr("The chance that it hits, and that the target fails to resist.")
        lines.append(
            Stat(
                tr("Leaves it {state}", state=state_name(effect.condition)),
                percent(attack.effect_chance),
                tip,
                theme.GOOD,
            )
        )
    if isinstance(target, Vehicle):
        tip = tr("The chance of damaging its engine, steering, gun, screen or viewport.")
        lines.append(
            Stat(tr("Damages a component"), percent(attack.component_chance if fitting is None else fitting), tip)
        )
    useless = tr("A hit cannot harm this target.") if attack.chance else tr("It cannot hit this target.")
    blocks: list[Block] = [Subhead(tr("Effect")), *(lines if lines and attack.chance else [Note(useless, theme.BAD)])]
    if attack.crowd:
        friendly = not all(view.hostile(view.units[id].side, attack.attacker.side) for id in attack.crowd)
        blocks.append(
            Note(
                tr("A miss may hit {names}.", names=names_of(view, attack.crowd)),
                theme.BAD if friendly else theme.MUTED,
            )
        )
    return blocks


def names_of(view: View, ids: Sequence[int], most: int = 3) -> str:
    return first_few([figure_name(view, id) for id in dict.fromkeys(ids)], most)


def figure_line(view: View, figure: Figure, chance: Fraction, tip: str, colour: theme.Colour = theme.TEXT) -> Stat:
    return Stat(figure_name(view, figure.id), percent(chance), tip, colour if chance else theme.MUTED, figure.side)


def attack_tip(attack: Attack) -> str:
    return _roll_tip(rulebook_of(attack.field), attack.trial, language_in_use())


@lru_cache(maxsize=256)
def _roll_tip(book: Rulebook, trial: SkillRoll, language: Language) -> str:
    lines = map(factor_line, factors(book, trial))
    return "\n".join([tr("The chance that one attack hits."), *(f"{line.label} {line.value}" for line in lines)])


def truncated(lines: Sequence[Block], most: int = 4) -> list[Block]:
    return (
        [*lines[: most - 1], Note(trn("and {count} more", "and {count} more", len(lines) - most + 1))]
        if len(lines) > most
        else list(lines)
    )


def danger_blocks(view: View, steps: Sequence[StepDanger]) -> list[Block]:
    """Each enemy who may fire on the way, with the best of its shots."""
    shots: dict[int, list[Attack]] = {}
    for attack in (attack for step in steps for attack in step.attacks):
        shots.setdefault(attack.attacker.id, []).append(attack)
    if not shots:
        return []
    lines = []
    for fired in sorted(shots.values(), key=lambda fired: -max(attack.chance for attack in fired)):
        best = max(fired, key=lambda attack: attack.chance)
        line = figure_line(view, best.attacker, best.chance, attack_tip(best), theme.BAD)
        lines.append(line._replace(label=f"{line.label} ×{len(fired)}") if len(fired) > 1 else line)
    blocks: list[Block] = [Subhead(tr("Fire on the way")), *truncated(lines, 3)]
    if not all(step.certain for step in steps):
        blocks.append(Note(tr("Hollow tags are the worst case, for orders that you cannot see.")))
    return blocks
