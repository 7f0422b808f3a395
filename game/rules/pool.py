"""The pool rulebook: units take turns and spend actions; pools of d6 meet tiers, and armour saves."""

from functools import cache, cached_property

from game.content.rulebooks.pool import PoolNumbers
from game.content.schema.catalogue import Catalogue
from game.model.components import Attributes, Health
from game.model.copying import replace
from game.model.orders import Allowance, IllegalOrder
from game.model.refusals import Refusal
from game.model.rolls import ResultName, Roll, RollTerms
from game.rules.damage import ArmourLayer, DamageRoll, DamageSpec, Wound
from game.rules.dice import Distribution, dice_sum
from game.rules.notation import DiceExpression, damage_dice
from game.rules.rolls import BEST, Attempt, Impact, Modifier, RollResult, RollTable, SkillRoll
from game.rules.rulebook import ActionCost, Rulebook, require_fresh_for_sprint

D6 = (6,)


class PoolRulebook(Rulebook):
    sequence = "by-unit"
    initiative_by = "unit"
    saves_against_all = True
    strike_per_action = True

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.numbers: PoolNumbers = catalogue.pool
        self._faces = cache(self._pool_faces)

    def dice(self, score: int) -> int:
        return self.numbers.dice(score)

    def initiative(self, reaction: int) -> tuple[Distribution[int], int]:
        return dice_sum(D6 * self.dice(reaction)), reaction

    def allowance(self, sheet: Attributes) -> Allowance:
        return Allowance(self.numbers.actions_for(sheet.reaction), self.numbers.moves, self.numbers.idle_micro)

    def spend(self, left: Allowance, effort: ActionCost) -> Allowance:
        numbers = self.numbers
        require_fresh_for_sprint(left, effort)
        strides = {"walk": 1, "run": numbers.moves, "dodge": numbers.moves, "sprint": numbers.moves}
        moves = strides.get(effort.gait or "", 0)
        standard = moves + (effort.gait == "drive") + (effort.action not in (None, "micro"))
        micro = left.micro - (effort.gait == "stance") - (effort.action == "micro")
        if standard and left.fresh:
            micro -= numbers.idle_micro - numbers.free_micro
        if moves > left.moves:
            raise IllegalOrder(Refusal("run-two-moves") if left.moves else Refusal("no-move-left"))
        if standard > left.actions:
            raise IllegalOrder(Refusal.of("too-few-actions", standard=standard, left=left.actions))
        if micro < 0:
            raise IllegalOrder(Refusal.of("no-micro-left", free=numbers.free_micro, idle=numbers.idle_micro))
        over = effort.gait == "sprint" or effort.action in ("last", "whole")
        moves_left = 0 if effort.gait == "drive" else left.moves - moves
        return Allowance(0 if over else left.actions - standard, moves_left, micro, left.fresh and not standard)

    def _attempt(self, attempt: Attempt) -> SkillRoll:
        numbers = self.numbers
        ability = max(attempt.dexterity, attempt.strength)
        hand = "physique-dice" if attempt.strength > attempt.dexterity else "dexterity-dice"
        modifiers = (
            Modifier(hand if attempt.strength else "shooting-dice", self.dice(ability), "dice"),
            attempt.skill_modifier(attempt.level, "roll"),
            Modifier("base-tier", numbers.base_tier, "tiers"),
            *(
                c.priced(numbers.tiers[c.factor], "tiers")
                if c.factor in numbers.tiers
                else c.priced(numbers.prices.get(c.factor, 0), "roll")
                for c in attempt.circumstances
            ),
        )
        tier = max(1, sum(modifier.value for modifier in modifiers if modifier.unit == "tiers"))
        bonus = sum(modifier.value for modifier in modifiers if modifier.unit == "roll")
        return SkillRoll(self._faces(self.dice(ability), bonus, tier, attempt.result_shifts > 0), modifiers, attempt)

    def _pool_faces(self, dice: int, bonus: int, tier: int, lifted: bool) -> RollTable:
        numbers = self.numbers
        needed = tier * numbers.per_tier

        def verdict(total: int) -> RollResult:
            margin = total - needed
            if margin < 0:
                fumble = total == dice + bonus
                grade = BEST + 2 + sum(-margin > miss for miss in numbers.near_misses)
                return RollResult(total, grade, None, "all-ones" if fumble else "under", fumble=fumble)
            grade = BEST if lifted or margin >= numbers.best_margin else BEST + 1
            result: ResultName = "over" if margin else "just-enough"
            return RollResult(total, grade, Impact(maximum=lifted), result, margin >= numbers.fine_margin)

        pool = f"{dice}d{bonus:+}" if bonus else f"{dice}d"
        stage = Distribution((verdict(total), ways) for total, ways in dice_sum(D6 * dice, bonus).weighted)
        return RollTable(stage, RollTerms("pool", needed, pool, tier=tier))

    def _check(self, score: int, shifts: int = 0, reflex: bool = False) -> RollTable:
        tier = self.numbers.base_tier if reflex else self.numbers.check_tier
        return self._faces(self.dice(score), shifts * self.numbers.prices.get("shift", 0), tier, False)

    @cached_property
    def worst_odds(self) -> RollTable:
        dice, tier = self.numbers.stray
        return self._faces(dice, 0, tier, False)

    @cached_property
    def best_odds(self) -> RollTable:
        return self._faces(self.numbers.stray[0], 0, 1, False)

    def save_tiers(self, source: str, layers: tuple[ArmourLayer, ...]) -> tuple[int, int]:
        """The tiers at which armour halves and stops a weapon's damage."""
        kind = self.catalogue.harmful[source].pool.type
        built_against = any(kind in self.catalogue.armour[layer.name].pool.against for layer in layers)
        rise = 0 if built_against else self.numbers.save_rise[kind]
        return self.numbers.save_tiers[0] + rise, self.numbers.save_tiers[1] + rise

    def damage_dice(self, blow: DamageSpec) -> DiceExpression:
        physique = (self.dice(blow.strength) + 1) // 2 if blow.strength else 0
        return DiceExpression(D6 * physique).plus(damage_dice(self.catalogue.harmful[blow.source].pool, blow))

    def _ruling(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> DamageRoll:
        dice = self.damage_dice(blow)
        armour = sum(self.catalogue.armour[layer.name].pool.dice for layer in layers)
        halves, stops = (tier * self.numbers.save_per_tier for tier in self.save_tiers(blow.source, layers))

        def wound(save: int, rolled: int) -> Wound:
            dealt = blow.share(rolled, impact.quarters)
            saved = dealt if save >= stops else dealt - dealt // 2 if save >= halves else 0
            # The outer layer bears the whole save.
            return Wound(dealt, (saved, *[0] * (len(layers) - 1)) if layers else ())

        def told(save: int, rolled: int) -> tuple[Roll, ...]:
            result: ResultName = "stopped" if save >= stops else "halved" if save >= halves else "no-save"
            saving = Roll(save, save >= halves, RollTerms("save", halves, f"{armour}d", stops=stops), result)
            damage = Roll(rolled, True, RollTerms("pool-damage", dice=str(dice).replace("d6", "d")))
            return (saving, damage) if armour else (damage,)

        return DamageRoll((dice_sum(D6 * armour), dice.maximised if impact.maximum else dice.stage), wound, told)

    def full_health(self, sheet: Attributes) -> Health:
        points = max(1, sheet.stamina // self.numbers.stamina_divisor)
        return Health(points, points)

    def suffer(self, health: Health, wound: Wound) -> Health:
        points = health.points - wound.taken
        if points <= self.numbers.dead_at:
            return replace(health, points=self.numbers.dead_at, fate="dead", bleeding=0)
        if points <= 0:
            return replace(
                health, points=points, fate="unconscious", bleeding=health.bleeding or self.numbers.bleed_turns
            )
        return replace(health, points=points)

    def linger(self, health: Health) -> Health:
        if health.bleeding == 1:
            return self.suffer(replace(health, bleeding=0), Wound(1))
        return replace(health, bleeding=health.bleeding - 1) if health.bleeding else health
