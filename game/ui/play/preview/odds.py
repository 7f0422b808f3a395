"""Readout blocks for odds: hit chances, modifiers, damage and the danger of a path."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from game.model.snapshots import Figure, Vehicle
from game.model.state import BattleState
from game.model.view import View
from game.rules.factors import Factor, factors
from game.rules.registry import rulebook_of
from game.rules.rolls import Modifier, RollTable, SkillRoll
from game.tactics.combat.attacks import Attack
from game.tactics.preview.danger import StepDanger
from game.ui import theme
from game.ui.play.preview.readout import Block, Detail, GradeBar, Headline, Note, Stat, Subhead, percent
from game.words.modifiers import modifier_text, needs_text
from game.words.rulebooks import grade_names
from game.words.text import mark, tr

_UNIT_TIPS = {
    "shifts": "Columns of the resolution table. Each one to the right makes a hit likelier and harder.",
    "points": "Added to the number that the d100 must roll at or under.",
    "dice": "Six-sided dice that are rolled and added up.",
    "tiers": "Each tier raises the total that the dice must reach, so fewer is better.",
    "roll": "Added to the total of the dice.",
    "score": "The ability that is checked.",
    "steps": "Shifts on the check. Each one up makes a success likelier.",
}
_MOST_FACTORS = 5
_FACTOR_TIP = mark("The points of chance that this adds to the roll or takes from it, with all else as it is.")
_NO_GAIN_TIP = mark("With all else as it is, the chance would be the same without it.")
EXACT_TIP = "The chance of the roll, if it is made. What it hangs on is given below."


def chance_colour(chance: Fraction) -> theme.Colour:
    """For a chance that the player wants. What cannot happen is never green."""
    return theme.GOOD if chance else theme.MUTED


def drop_verb(target: Figure) -> str:
    return "Wrecks" if isinstance(target, Vehicle) else "Kills" if target.unconscious else "Downs"


def modifier_line(modifier: Modifier) -> Stat:
    value, unit = modifier.value, modifier.unit
    signed = f"{value:+}".replace("-", "−") if value else "0"
    tiers = "tier" if abs(value) == 1 else "tiers"
    steps = f"{signed} {'shift' if abs(value) == 1 else 'shifts'}"
    shown = {"dice": f"{value}d", "score": str(value), "steps": steps, "tiers": f"{signed} {tiers}"}.get(unit, signed)
    gain = -value if unit == "tiers" else value
    colour = theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.MUTED
    return Stat(modifier_text(modifier), shown, _UNIT_TIPS[unit], colour)


def roll_blocks(
    field: BattleState, trial: SkillRoll, words: str, chance: Fraction | None = None, graded: bool = True
) -> list[Block]:
    """The chance, and why: what counts most or, in detail, the whole roll. `chance` replaces the roll's own."""
    faces, names = trial.faces, grade_names(field)
    headline = Headline(percent(faces.chance if chance is None else chance), words, EXACT_TIP)
    blocks: list[Block] = [Subhead(tr("The roll"))]
    if graded and len(trial.modifiers) > 1:
        blocks.append(GradeBar(names, faces.grades, _hitting_grades(faces)))
    needs = Stat(
        "Needs", needs_text(faces.terms), "What all of the above comes to, in the rulebook's words.", total=True
    )
    return [headline, Detail((*blocks, *map(modifier_line, trial.modifiers), needs), _plain_blocks(field, trial))]


def factor_line(factor: Factor) -> Stat:
    gain = factor.gain
    points = int(abs(gain) * 100 + Fraction(1, 2))
    value = f"{'+' if gain > 0 else '−'}{points or '<1'}%" if gain else "0%"
    colour = theme.GOOD if gain > 0 else theme.BAD if gain < 0 else theme.MUTED
    return Stat(modifier_text(factor.modifier), value, tr(_FACTOR_TIP if gain else _NO_GAIN_TIP), colour)


def _plain_blocks(field: BattleState, trial: SkillRoll) -> tuple[Block, ...]:
    lines = [factor_line(factor) for factor in factors(rulebook_of(field), trial)]
    if len(lines) > _MOST_FACTORS:
        rest = lines[_MOST_FACTORS - 1 :]
        tip = "\n".join(f"{line.label} {line.value}" for line in rest)
        lines[_MOST_FACTORS - 1 :] = [Stat(tr("{count} lesser things", count=len(rest)), "…", tip, theme.MUTED)]
    return (Subhead(tr("What helps and hurts")), *lines) if lines else ()


def _hitting_grades(faces: RollTable) -> int:
    return max((verdict.grade + 1 for verdict, _ in faces.stage.weighted if verdict.hit), default=0)


def damage_lines(damage: Mapping[int, Fraction], each: str = "") -> list[Block]:
    hits = [points for points, chance in damage.items() if points and chance]
    if not hits:
        return []
    mean = float(sum(points * chance for points, chance in damage.items()))
    span = f"{min(hits)}–{max(hits)}" if len(hits) > 1 else str(hits[0])
    return [
        Stat("Damage", span, "The least and the most that a hit takes from the target, after its armour."),
        Stat(f"On average{each}", f"{mean:.1f}", "Points taken after armour, with misses counted as 0."),
    ]


def effect_blocks(
    view: View, attack: Attack, each: str = "", fitting: Fraction | None = None, totals: bool = True
) -> list[Block]:
    """The damage and effects of one attack. `fitting` replaces a shot's chance of damaging a component.

    Without `totals` it leaves out the mean and the chance to drop, which the caller gives for a whole volley.
    """
    target, effect = attack.target, view.catalogue.harmful[attack.blow.source].effect
    lines = damage_lines(attack.harm.damage, each)[: 2 if totals else 1]
    if totals and attack.drop_chance:
        verb = drop_verb(target)
        tip = "The chance that this one attack takes the target out of the fight, or kills one who is unconscious."
        lines.append(Stat(f"{verb} it", percent(attack.drop_chance), tip, theme.GOOD))
    if effect and attack.effect_chance:
        tip = "The chance that it hits, and that the target fails to resist."
        lines.append(Stat(f"Leaves it {effect.condition}", percent(attack.effect_chance), tip, theme.GOOD))
    if isinstance(target, Vehicle):
        tip = "The chance of damaging its engine, steering, gun, screen or viewport."
        lines.append(Stat("Damages a component", percent(attack.component_chance if fitting is None else fitting), tip))
    useless = "A hit cannot harm this target." if attack.chance else "It cannot hit this target."
    blocks: list[Block] = [Subhead("Effect"), *(lines if lines and attack.chance else [Note(useless, theme.BAD)])]
    if attack.crowd:
        friendly = not all(view.hostile(view.units[id].side, attack.attacker.side) for id in attack.crowd)
        blocks.append(Note(f"A miss may hit {names_of(view, attack.crowd)}.", theme.BAD if friendly else theme.MUTED))
    return blocks


def names_of(view: View, ids: Sequence[int], most: int = 3) -> str:
    names = [view.name_of(id) for id in dict.fromkeys(ids)]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def figure_line(view: View, figure: Figure, chance: Fraction, tip: str, colour: theme.Colour = theme.TEXT) -> Stat:
    return Stat(view.name_of(figure.id), percent(chance), tip, colour if chance else theme.MUTED, figure.side)


def attack_tip(attack: Attack) -> str:
    lines = map(factor_line, factors(rulebook_of(attack.field), attack.trial))
    return "\n".join([tr("The chance that one attack hits."), *(f"{line.label} {line.value}" for line in lines)])


def truncated(lines: Sequence[Block], most: int = 4) -> list[Block]:
    return [*lines[: most - 1], Note(f"and {len(lines) - most + 1} more")] if len(lines) > most else list(lines)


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
    blocks: list[Block] = [Subhead("Fire on the way"), *truncated(lines, 3)]
    if not all(step.certain for step in steps):
        blocks.append(Note("Hollow tags are the worst case, for orders that you cannot see."))
    return blocks
