"""Long actions, such as tasks and music; the rolls of other non-attack actions; and the risk to a ship."""

from fractions import Fraction

from game.content.schema.scenario import Task
from game.model.components import TaskProgress
from game.model.orders import Action, Feat, Launch, Perform, PickUp, Work
from game.model.refusals import Refusal
from game.model.snapshots import Unit
from game.model.state import BattleState
from game.rules.damage import DamageSpec
from game.rules.registry import rulebook_of
from game.rules.rolls import Attempt, SkillRoll
from game.rules.rulebook import roll_under
from game.tactics.combat import modifiers
from game.tactics.combat.armour import freezing
from game.tactics.combat.attacks import Attack
from game.tactics.combat.melee import break_free_roll
from game.tactics.combat.shots import is_captive, targetable
from game.tactics.line_of_sight import distance_squared, sees
from game.tactics.status import ability_check


def task_at(field: BattleState, marker: int) -> tuple[TaskProgress, Task] | None:
    thing = field.markers[marker].thing if marker in field.markers else None
    return (thing, field.map.tasks[thing.task]) if isinstance(thing, TaskProgress) else None


def task_roll(field: BattleState, unit: Unit, task: Task) -> SkillRoll:
    listed = modifiers.shifts("difficulty", task.shifts)
    if unit.has("groggy"):
        listed.append(modifiers.disadvantage("groggy"))
    if freezing(field, unit):
        listed.append(modifiers.disadvantage("freezing"))
    attempt = Attempt(task.skill, unit.sheet.level(task.skill), unit.sheet.dexterity, tuple(listed))
    return rulebook_of(field).attempt(attempt)


def music_attack(field: BattleState, unit: Unit, action: Perform) -> Attack | Refusal:
    """The roll that ends a piece, or the reason why it cannot be played at this target."""
    piece, target = field.catalogue.pieces[action.piece], field.units.get(action.target)
    if target is None or not target.up:
        return Refusal("no-listener")
    if field.hostile(unit.side, target.side) != (piece.use == "strike"):
        return Refusal.of("played-at-enemy" if piece.use == "strike" else "played-to-friend", piece=piece.title)
    if piece.use == "strike" and is_captive(target):
        return Refusal("captive")
    if piece.use == "strike" and not targetable(field, target):
        return Refusal("target-enclosed")
    if target.id != unit.id and not sees(field, unit, target):
        return Refusal("listener-unseen")
    if distance_squared(field, unit, target) > piece.reach**2:
        return Refusal.of("listener-too-far", piece=piece.title, reach=piece.reach)
    listed = tuple(modifiers.of_attacker(field, unit))
    trial = rulebook_of(field).attempt(Attempt("music", unit.sheet.level("music"), unit.sheet.dexterity, listed))
    return Attack(field, unit, target, trial, DamageSpec(action.piece), unit.square)


def turns_needed(field: BattleState, action: Action) -> int:
    """How many turns in a row an action must be ordered before it takes effect."""
    match action:
        case Perform(piece) if piece in field.catalogue.pieces:
            return field.catalogue.pieces[piece].turns
        case Launch(item) if item in field.catalogue.explosives:
            return field.catalogue.explosives[item].launch_turns
        case Work(marker) if found := task_at(field, marker):
            return found[1].turns
    return 1


def turns_done(unit: Unit, action: Action) -> int:
    """How many of those the unit has behind it. A new target does not start them again."""
    match unit.labour and unit.labour.action, action:
        case (Perform(before), Perform(now)) | (Launch(before), Launch(now)) if unit.labour and before == now:
            return unit.labour.done
    return 0


def turns_worked(unit: Unit, action: Work, task: Task) -> int:
    """The turns that the unit has put into its next roll at a task."""
    return unit.labour.done if task.turns > 1 and unit.labour and unit.labour.action == action else 0


def action_roll(field: BattleState, unit: Unit, action: Action) -> SkillRoll | None:
    """The roll behind an action that is not an attack; None if it needs none."""
    match action:
        case PickUp():
            return SkillRoll(ability_check(field, unit, "dexterity"))
        case Feat("rage"):
            return SkillRoll(roll_under(unit.sheet.rage))
        case Feat("break-free"):
            return break_free_roll(field, unit)
        case Work(marker) if found := task_at(field, marker):
            return task_roll(field, unit, found[1])
    return None


def ship_risk(field: BattleState, misses: int) -> tuple[Fraction, Fraction]:
    """The chances of interior damage, and of a breach, at the end of a turn with this many misses."""
    die = field.numbers.ship.die
    return Fraction(min(misses, die), die), Fraction(min(misses, 1), die)
