"""The odds command."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.options import RULES_HELP, Json, LanguageName, Mods, library_of, parse_rulebook
from game.cli.terminal import fail, print_json, print_lines, print_table
from game.content.io.names import canonical
from game.content.rulebooks import DEFAULT_RULEBOOK

if TYPE_CHECKING:
    from game.tactics.preview.calculator import Odds


def odds(
    context: typer.Context,
    weapon: Annotated[str | None, typer.Option(metavar="W", help="A weapon or explosive.")] = None,
    ram: Annotated[int | None, typer.Option(metavar="SPEED", help="In place of a weapon: metres a turn.")] = None,
    rules: Annotated[str, typer.Option(metavar="R", help=RULES_HELP)] = DEFAULT_RULEBOOK,
    skill: Annotated[int, typer.Option(metavar="N", help="The attacker's level, 0 to 8.")] = 1,
    metres: Annotated[int | None, typer.Option("--range", metavar="METRES", help="By default 10, or adjacent.")] = None,
    strength: Annotated[int, typer.Option(metavar="N", help="The attacker's.")] = 45,
    dexterity: Annotated[int, typer.Option(metavar="N", help="The attacker's.")] = 45,
    armour: Annotated[str | None, typer.Option(metavar="A", help="The target's suit or screen.")] = None,
    power: Annotated[int, typer.Option(metavar="N", help="A weapon's setting, or the blocks of a charge.")] = 1,
    burst: Annotated[int | None, typer.Option(metavar="TARGETS", min=1, help="Fire a burst at this many.")] = None,
    json: Json = False,
    mod: Mods = None,
    language: LanguageName = None,
) -> None:
    """Give the exact odds of one attack in the open."""
    from game.tactics.preview import calculator
    from game.words.modifiers import modifier_text, needs_text

    if (weapon is None) == (ram is None):
        fail("give either --weapon W or --ram SPEED; `enfilade list weapons` names the weapons")
    query = calculator.OddsQuery(
        weapon=canonical(weapon or ""),
        ram=ram,
        rules=parse_rulebook(rules) or DEFAULT_RULEBOOK,
        skill=skill,
        range=metres,
        strength=strength,
        dexterity=dexterity,
        armour=canonical(armour or ""),
        power=power,
        burst=burst or 0,
    )
    found = calculator.odds(library_of(context, mod).catalogue, query)
    damage = {"0": 0.0} | {str(points): float(chance) for points, chance in sorted(found.damage.items())}
    if json:
        modifiers = [
            {"reason": modifier_text(each), "value": each.value, "unit": each.unit} for each in found.modifiers
        ]
        print_json(
            {"hit": float(found.hit), "damage": damage, "modifiers": modifiers, "needs": needs_text(found.terms)}
        )
    else:
        _report(found)


def _report(found: "Odds") -> None:
    from game.words.modifiers import modifier_text, needs_text

    mean = sum(points * chance for points, chance in found.damage.items())
    print_lines(f"{float(found.hit):.1%} to hit ({needs_text(found.terms)}); {float(mean):.1f} damage on average", "")
    if found.modifiers:
        print_table(("Modifier", "Value"), [(modifier_text(m), f"{m.value:+} {m.unit}") for m in found.modifiers])
        print_lines("")
    rows, at_least = [], sum(found.damage.values())
    for points, chance in sorted(found.damage.items()):
        rows.append((points, f"{float(chance):.2%}", f"{float(at_least):.2%}"))
        at_least -= chance
    print_table(("Damage", "Chance", "Or more"), rows)
