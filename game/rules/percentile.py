"""The percentile rulebook: units take turns, roll under a skill, and lose Stamina or Body."""

from functools import cache, cached_property, partial

from game.content.rulebooks.percentile import PercentileNumbers
from game.content.schema.catalogue import Catalogue
from game.model.components import Attributes, Health
from game.model.copying import replace
from game.model.orders import Allowance, IllegalOrder
from game.model.refusals import Refusal
from game.model.rolls import Roll, RollTerms
from game.rules.damage import ArmourLayer, DamageRoll, DamageSpec, Wound, absorb
from game.rules.dice import Distribution, uniform
from game.rules.notation import DiceExpression, damage_dice
from game.rules.rolls import BEST, Attempt, Impact, Modifier, RollResult, RollTable, SkillRoll, d100_table
from game.rules.rulebook import ActionCost, Rulebook, require_fresh_for_sprint, roll_under


class PercentileRulebook(Rulebook):
    sequence = "by-unit"
    initiative_by = "unit"

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.numbers: PercentileNumbers = catalogue.percentile
        self._faces = cache(self._skill_faces)

    def initiative(self, reaction: int) -> tuple[Distribution[int], int]:
        modifier = reaction // self.numbers.reaction_divisor
        return uniform(1 + modifier, self.numbers.initiative_die + modifier), reaction

    def allowance(self, sheet: Attributes) -> Allowance:
        return Allowance(self.numbers.actions, 1, self.numbers.free_acts)

    def spend(self, left: Allowance, effort: ActionCost) -> Allowance:
        actions, moves, micro = left.actions, left.moves, left.micro
        require_fresh_for_sprint(left, effort)
        if effort.gait:
            if not moves:
                raise IllegalOrder(Refusal("moved-already"))
            moves, actions = 0, 0 if effort.gait == "sprint" else actions - 1
        if effort.action == "micro":
            if not micro:
                raise IllegalOrder(Refusal("no-free-act"))
            micro -= 1
        elif effort.action:
            if not actions:
                raise IllegalOrder(Refusal("no-action-left"))
            actions = actions - 1 if effort.action == "standard" else 0
        return Allowance(actions, moves, micro, left.fresh and actions == left.actions)

    def _attempt(self, attempt: Attempt) -> SkillRoll:
        numbers = self.numbers
        untrained = attempt.dexterity * numbers.untrained_percent // 100 - attempt.dexterity
        modifiers = (
            Modifier("ability-score", attempt.dexterity, "points", "dexterity", attempt.dexterity),
            attempt.skill_modifier(attempt.level * numbers.per_level or untrained, "points"),
            *(c.priced(numbers.prices[c.factor], "points") for c in attempt.circumstances),
        )
        faces = self._faces(sum(modifier.value for modifier in modifiers), attempt.result_shifts)
        return SkillRoll(faces, modifiers, attempt)

    def _skill_faces(self, target: int, result_shifts: int) -> RollTable:
        result = partial(self._verdict, target=target, result_shifts=result_shifts)
        return d100_table(result, RollTerms("under", target))

    def _verdict(self, face: int, target: int, result_shifts: int) -> RollResult:
        numbers = self.numbers
        fumble = face >= numbers.fumble
        if fumble or face > max(target, numbers.always_succeeds):
            grade = BEST + 2 + sum(face - target > margin for margin in numbers.near_misses)
            return RollResult(face, grade, None, "critical-failure" if fumble else "failure", fumble=fumble)
        rating = face % 10 or 10
        lifted = result_shifts > 0
        grade = BEST if lifted or rating <= numbers.best_rating else BEST + 1
        return RollResult(face, grade, Impact(rating=rating, maximum=lifted), "success", rating <= numbers.fine_rating)

    def _check(self, score: int, shifts: int = 0, reflex: bool = False) -> RollTable:
        return roll_under(score + shifts * self.numbers.prices["shift"])

    @cached_property
    def worst_odds(self) -> RollTable:
        return self._faces(self.numbers.stray_chance, 0)

    @cached_property
    def best_odds(self) -> RollTable:
        return self._faces(self.numbers.fumble - 1, 0)

    def _ruling(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> DamageRoll:
        dice = damage_dice(self.catalogue.harmful[blow.source].percentile, blow)
        dice = dice.plus(DiceExpression(bonus=blow.strength // self.numbers.punch_divisor))
        armour = [(layer, self.catalogue.armour[layer.name].percentile.points) for layer in layers]
        vital = impact.rating <= dice.lethality

        def wound(rolled: int) -> Wound:
            dealt = blow.share(rolled, impact.quarters)
            return Wound(dealt, absorb(dealt, armour), vital)

        def told(rolled: int) -> tuple[Roll, ...]:
            return (Roll(rolled, True, RollTerms("damage", dice.lethality, str(dice))),)

        return DamageRoll((dice.maximised if impact.maximum else dice.stage,), wound, told)

    def full_health(self, sheet: Attributes) -> Health:
        stamina = max(1, sheet.stamina // self.numbers.stamina_divisor)
        body = max(1, sheet.strength // self.numbers.body_divisor)
        return Health(stamina, stamina, body, body)

    def suffer(self, health: Health, wound: Wound) -> Health:
        from_stamina = 0 if wound.vital else min(health.points, wound.taken)
        points, body = health.points - from_stamina, max(0, health.body - (wound.taken - from_stamina))
        return replace(health, points=points, body=body, fate="dead" if not body else "up" if points else "unconscious")
