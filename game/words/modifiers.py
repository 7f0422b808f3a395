"""The words for what goes into a roll: each modifier, and what they come to."""

from dataclasses import asdict

from game.language import mark, tr
from game.language.names import ABILITIES, SKILLS, TILES
from game.model.rolls import RollTerms
from game.rules.rolls import Circumstance, Modifier

LABELS = {
    "skill": mark("{skill} skill {figure}"),
    "untrained": mark("{skill}, untrained"),
    "ability": mark("{ability}"),
    "ability-score": mark("{ability} {figure}"),
    "physique-dice": mark("PHY dice"),
    "dexterity-dice": mark("Dexterity dice"),
    "shooting-dice": mark("Shooting dice"),
    "base-tier": mark("Base tier"),
    "weapon": mark("{name}"),
    "driving": mark("Driving at {figure} m a turn"),
    "behind-tile": mark("Hard cover: {tile}"),
    "large-hidden": mark("Large, but half hidden"),
    "large-prone": mark("Large, but prone"),
    "large-in-crowd": mark("Large, but in a crowd"),
    "too-fast-to-ram": mark("Too fast to ram"),
    "short-range": mark("Short range"),
    "medium-range": mark("Medium range"),
    "long-range": mark("Long range"),
    "crew": mark("Crew, covered by their vehicle"),
    "point-blank": mark("Point blank"),
    "deadly-range": mark("Deadly at point blank"),
    "crossfire": mark("Crossfire: no cover"),
    "pinned": mark("Pinned"),
    "target-pinned": mark("Target pinned"),
    "takedown": mark("Unaware, from behind: a hit drops it"),
    "moving-slowly": mark("Moving slowly"),
    "moving-quickly": mark("Moving quickly"),
    "target-moving-slowly": mark("Target moving slowly"),
    "target-moving-quickly": mark("Target moving quickly"),
    "target-surprised": mark("Target surprised"),
    "target-entangled": mark("Target entangled"),
    "target-stunned": mark("Target stunned"),
    "target-asleep": mark("Target asleep"),
    "encumbered": mark("Encumbered"),
    "groggy": mark("Groggy"),
    "no-gravity": mark("No gravity"),
    "freezing": mark("Freezing"),
    "cracked-viewport": mark("Cracked viewport"),
    "surrounded": mark("Surrounded"),
    "higher-ground": mark("Higher ground"),
    "target-on-higher-ground": mark("Target on higher ground"),
    "in-vehicle-path": mark("In the vehicle's path"),
    "from-behind": mark("From behind"),
    "target-exposed": mark("Target painted: no cover"),
    "shield": mark("A shield stops {figure}% of the damage"),
    "target-unaware": mark("Target unaware"),
    "target-unconscious": mark("Target unconscious"),
    "target-encumbered": mark("Target encumbered"),
    "corner": mark("Hard cover: a corner"),
    "wreck": mark("Hard cover: a wreck"),
    "brush": mark("Soft cover: brush"),
    "straw": mark("Soft cover: straw"),
    "smoke": mark("Soft cover: smoke"),
    "heavy-weapon": mark("Heavy weapon"),
    "heavy-braced": mark("Heavy, braced"),
    "large-target": mark("Large target"),
    "long-gun-in-melee": mark("Long gun in melee"),
    "anti-vehicle": mark("Anti-vehicle gun: half chance"),
    "target-prone": mark("Target prone"),
    "small-target": mark("Small target"),
    "in-a-crowd": mark("In a crowd"),
    "careful-aim": mark("Careful aim"),
    "two-weapons": mark("Two weapons"),
    "wrong-hand-driving": mark("Wrong hand: driving"),
    "wrong-hand": mark("Wrong hand"),
    "vehicle-screen": mark("Vehicle's screen"),
    "vehicle-still": mark("Vehicle still, or nearly"),
    "disarming": mark("Disarming"),
    "battle-rage": mark("Battle rage"),
    "target-defenceless": mark("Target defenceless"),
    "huge-target": mark("Huge target"),
    "difficulty": mark("Difficulty"),
    "jumping": mark("Jumping"),
    "run-up": mark("Run-up"),
    "long-jump": mark("A long jump"),
    "diving": mark("Diving"),
    "toppling": mark("Toppling"),
    "shoving": mark("Shoving"),
    "snatching": mark("Snatching"),
    "out-of-arc": mark("Out of its arc"),
    "on-watch": mark("On watch"),
    "suspicious": mark("Suspicious"),
    "vehicle": mark("A vehicle"),
    "lying-down": mark("Lying down"),
    "running": mark("Running"),
    "within": mark("Within {figure} m"),
}
_NEEDS = {
    "none": mark("No roll"),
    "column": mark("Column {column}"),
    "under": mark("{target} or under"),
    "pool": mark("{target} on {dice} (tier {tier})"),
}


def modifier_text(modifier: Modifier | Circumstance) -> str:
    name, tables = modifier.name, {"skill": SKILLS, "ability": ABILITIES, "tile": TILES}
    named = {place: tr(table[name]) for place, table in tables.items() if name in table}
    return tr(LABELS[modifier.kind], name=tr(name), figure=modifier.figure, **named)


def needs_text(terms: RollTerms) -> str:
    """What a roll must come to, in the rulebook's words."""
    text = tr(_NEEDS[terms.kind], **asdict(terms))
    return tr("{needs}, halved", needs=text) if terms.halved else text
