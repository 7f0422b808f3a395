"""The column rulebook: sides declare, and one d100 on a column of the table gives hit and damage."""

from functools import cache, cached_property, partial

from game.content.rulebooks.column import ColumnNumbers
from game.content.schema.catalogue import Catalogue
from game.model.components import Attributes, Health
from game.model.copying import replace
from game.model.orders import Allowance
from game.model.rolls import ResultName, RollTerms
from game.rules.damage import ArmourLayer, DamageRoll, DamageSpec, Wound, absorb
from game.rules.dice import Distribution, uniform
from game.rules.rolls import BEST, WORST, Attempt, Impact, Modifier, RollResult, RollTable, SkillRoll, d100_table
from game.rules.rulebook import ActionCost, Rulebook, roll_under

ZERO, SLASH_ZERO = 6, 7
"""The places of columns 0 and /0 in the table."""
BLUE, YELLOW = BEST + 1, WORST - 1
COLOURS: tuple[ResultName, ...] = ("cobalt", "blue", "green", "yellow", "white")

_WHOLE, _SPENT = Allowance(), Allowance(0, 0, fresh=False)


class ColumnRulebook(Rulebook):
    sequence = "by-side"
    initiative_by = "side"

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.numbers: ColumnNumbers = catalogue.column
        self._faces = cache(self._column_faces)
        self._never_missing = cache(self._blast_faces)

    def initiative(self, reaction: int) -> tuple[Distribution[int], int]:
        modifier = -(-reaction // self.numbers.reaction_divisor)
        return uniform(1 + modifier, self.numbers.initiative_die + modifier), modifier

    def allowance(self, sheet: Attributes) -> Allowance:
        return _WHOLE

    def spend(self, left: Allowance, effort: ActionCost) -> Allowance:
        return _SPENT

    def _attempt(self, attempt: Attempt) -> SkillRoll:
        trained = attempt.level > 0
        ability = max(attempt.dexterity, attempt.strength)
        name = "strength" if attempt.strength > attempt.dexterity else "dexterity"
        bands = self.numbers.dexterity
        gain = next((n for top, n in bands if ability <= top), bands[-1][1])
        shifts = [
            Modifier("ability-score", gain, "shifts", name, ability),
            *(c.priced(self.numbers.prices[c.factor], "shifts") for c in attempt.circumstances),
        ]
        place = (SLASH_ZERO + attempt.level if trained else ZERO) + sum(shift.value for shift in shifts)
        place = max(0, min(place, len(self.numbers.table) - 1 if trained else SLASH_ZERO))
        faces = self._faces(place, attempt.result_shifts - (not trained), trained)
        return SkillRoll(faces, (attempt.skill_modifier(attempt.level, "shifts"), *shifts), attempt)

    def _column_faces(self, place: int, result_shifts: int, trained: bool) -> RollTable:
        column = self.numbers.table[place]
        result = partial(self._verdict, highest=column.highest, result_shifts=result_shifts, trained=trained)
        return d100_table(result, RollTerms("column", column=column.name))

    def _verdict(self, face: int, highest: tuple[int, ...], result_shifts: int, trained: bool) -> RollResult:
        numbers = self.numbers
        perfect, fumble = face <= numbers.perfect, face >= numbers.fumble
        grade = WORST if fumble else sum(face > top for top in highest)
        if grade != WORST:
            grade = min(max(grade - result_shifts, BEST if trained else BLUE), WORST)
        if face <= numbers.always_hits:
            grade = BEST if perfect else min(grade, YELLOW)
        impact = Impact(numbers.quarters[grade]) if grade != WORST else None
        return RollResult(face, grade, impact, COLOURS[grade], grade == BEST, fumble, perfect)

    def _check(self, score: int, shifts: int = 0, reflex: bool = False) -> RollTable:
        return roll_under(score + shifts * self.numbers.check_points_per_shift)

    @cached_property
    def worst_odds(self) -> RollTable:
        return self._faces(0, 0, True)

    @cached_property
    def best_odds(self) -> RollTable:
        return self._faces(len(self.numbers.table) - 1, 0, True)

    def _blast(self, attempt: Attempt, reaction: int) -> RollTable:
        return self._never_missing(self.attempt(attempt).faces)

    def _blast_faces(self, faces: RollTable) -> RollTable:
        return faces.with_impacts(lambda verdict: verdict.impact or Impact(self.numbers.quarters[YELLOW]))

    def maximum(self, blow: DamageSpec) -> int:
        figures = self.catalogue.harmful[blow.source].column
        points = (figures.burst if blow.burst else figures.damage) * blow.power + figures.extra * blow.extras
        return points + blow.strength // self.numbers.punch_divisor

    def _ruling(self, blow: DamageSpec, impact: Impact, layers: tuple[ArmourLayer, ...]) -> DamageRoll:
        dealt = blow.share(self.maximum(blow), impact.quarters)
        absorbed: tuple[int, ...] = ()
        for layer in layers:
            figures = self.catalogue.armour[layer.name].column
            left = dealt - sum(absorbed)
            share = left * figures.percent // 100
            if figures.per_turn:
                share = min(share, max(0, figures.per_turn - layer.soaked))
            absorbed += absorb(left, [(layer, share)])
        return DamageRoll((), lambda: Wound(dealt, absorbed), tuple)

    def full_health(self, sheet: Attributes) -> Health:
        return Health(sheet.stamina, sheet.stamina)

    def suffer(self, health: Health, wound: Wound) -> Health:
        points = max(0, health.points - wound.taken)
        return replace(health, points=points, fate="up" if points else "out")
