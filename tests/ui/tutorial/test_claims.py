"""What each lesson says, against the odds on its own map."""

from dataclasses import replace

import pytest

from game.model.events import Shot
from game.model.orders import Aid, Cover, Fire, Order, Throw, Watch
from game.model.talents import WindingUp
from game.rules.notation import parse_dice
from game.rules.registry import rulebook_of
from game.tactics.combat.shots import ranged_attack
from game.tactics.movement.driving import ram_attack
from game.tactics.movement.walking import plan_move
from game.tactics.preview.danger import path_danger
from game.tactics.preview.orders import blast_preview, fire_preview
from game.tactics.preview.stealth import stealth_preview
from game.tactics.turn_order import initiative_roll
from game.ui.tutorial.lessons import lessons
from game.words.modifiers import modifier_text


class Ground:
    def __init__(self, name):
        self.lesson = next(lesson for lesson in lessons() if lesson.name == name)
        self.match = self.lesson.match(1)
        self._wait()

    def _wait(self):
        while self.match.busy:
            self.match.advance()
        self.view, self.truth = self.match.battle.view(0), self.match.battle.view(None)

    def __getitem__(self, name):
        return next(unit for unit in self.truth.units.values() if unit.sheet.name == name)

    def mark(self, step):
        return tuple(self.lesson.exercises[step].mark)

    def move(self, name, step):
        return plan_move(self.view, self[name], self.mark(step))

    def play(self, *orders):
        self.match.submit(orders)
        self._wait()

    def walk(self, name, step):
        self.play(Order(self[name].id, self.move(name, step)))

    def shot(self, shooter, target, at=None, to=None):
        """One plain shot, with the shooter imagined `at` a square or the target gone `to` one."""
        shooter, target = _placed(self[shooter], at), _placed(self[target], to)
        return ranged_attack(self.truth, shooter, target, shooter.kit.arms[0])

    def damage(self, shooter, *targets, **how):
        fire = Fire(tuple(self[name].id for name in targets), **how)
        return sum(attack.harm.hundredths for attack in fire_preview(self.view, self[shooter], fire)) / 100


def _placed(unit, square):
    return replace(unit, position=replace(unit.position, square=square)) if square else unit


def reasons(attack):
    return {modifier_text(modifier).lower().partition(":")[0]: modifier.value for modifier in attack.trial.modifiers}


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_the_dice_cannot_change_who_has_the_initiative(lesson):
    view = Ground(lesson.name).truth
    rolls = [initiative_roll(view, [unit for unit in view.units.values() if unit.side == side]) for side in (0, 1)]
    winner, loser = reversed(rolls) if lesson.name == "losing-the-initiative" else rolls
    assert (winner.dice.weighted[0][0], winner.tie_breaker) > (loser.dice.weighted[-1][0], loser.tie_breaker)


@pytest.mark.parametrize("dawdling", [0, 1])
def test_the_first_instruction_draws_no_shot_and_the_next_move_does(dawdling):
    ground = Ground("moving")
    for _ in range(dawdling):
        ground.play()
    for step, shot_at in ((0, False), (2, True)):
        ground.walk("Ash", step)
        assert any(isinstance(event, Shot) for _, event in ground.match.battle.journal) == shot_at


def test_moving_a_runner_is_harder_to_hit_and_the_crates_are_hard_cover():
    ground = Ground("moving")
    ground.walk("Ash", 0)
    run = ground.move("Ash", 1)
    steps = path_danger(ground.view, ground["Ash"], run)
    in_the_open, hidden = ground.shot("Sentry", "Ash", to=(10, 10)), ground.shot("Sentry", "Ash", to=ground.mark(1))
    assert run.gait == "run" and steps
    assert all(attack.chance < in_the_open.chance for step in steps for attack in step.attacks)
    assert "hard cover" in reasons(hidden) and hidden.harm.hundredths < 0.7 * in_the_open.harm.hundredths


def test_odds_aim_is_taught_where_it_pays_and_warned_against_where_it_does_not():
    ground = Ground("odds")
    assert ground.damage("Ash", "Skulker") < 0.7 * ground.damage("Ash", "Stroller")
    assert "hard cover" in reasons(ground.shot("Birch", "Skulker"))
    assert ground.view.catalogue.weapons[ground["Birch"].kit.arms[0].name].rate == 1
    assert ground.damage("Birch", "Skulker", aimed=True) > 1.2 * ground.damage("Birch", "Skulker")
    assert ground.damage("Ash", *["Skulker"] * 3) > 2 * ground.damage("Ash", "Skulker", aimed=True)
    assert ground.shot("Ash", "Skulker", at=(14, 12)).chance > ground.shot("Ash", "Skulker").chance


@pytest.mark.parametrize(("name", "sees_orders"), [("initiative", True), ("losing-the-initiative", False)])
def test_initiative_the_wall_spoils_gunners_shot(name, sees_orders):
    ground = Ground(name)
    assert (ground["Gunner"].id in ground.view.declared) == sees_orders
    assert ground.shot("Gunner", "Ash").chance > 0
    assert ground.shot("Gunner", "Ash", to=ground.mark(1)).kind == "no-line-of-fire"


def test_losing_the_initiative_a_unit_that_stands_still_shoots_first():
    ground = Ground("losing-the-initiative")
    ground.play(Order(ground["Birch"].id, action=Watch()))
    first = next(event for _, event in ground.match.battle.journal if isinstance(event, Shot))
    assert (first.attacker, first.cause) == (ground["Birch"].id, "reaction")


def test_fields_of_fire_covering_an_area_beats_watching_a_runner():
    ground = Ground("fields-of-fire")
    chances = []
    for action in (Watch(), Cover(ground.mark(2))):
        start = len(ground.match.battle.journal)
        ground.play(Order(ground["Ash"].id, action=action))
        shots = (event for _, event in ground.match.battle.journal[start:] if isinstance(event, Shot))
        chances.append(next(shots).expected)
    assert chances[1] > chances[0] > 0


def test_power_pays_on_one_target_and_a_burst_only_on_several():
    ground = Ground("power-and-bursts")
    least, huddle = ground.lesson.exercises[0].power, ("Left", "Middle", "Right")
    assert ground.damage("Ash", "Brute", power=least) > 1.2 * ground.damage("Ash", "Brute", "Brute")
    assert ground.damage("Birch", *huddle, burst=True) > 1.2 * ground.damage("Birch", *huddle)
    assert ground.damage("Birch", "Right", burst=True) < ground.damage("Birch", *["Right"] * 3)
    assert ground.view.numbers.shooting.burst_rounds > 3


def test_grenades_reach_both_targets_and_spare_the_thrower_but_seldom_land_true():
    ground = Ground("grenades")
    blast = blast_preview(ground.view, ground["Elm"], Throw("frag-grenade", ground.mark(1)))
    caught = {victim.figure.sheet.name: victim.chance for victim in blast.caught}
    assert min(caught["Left"], caught["Right"]) > 0.5 and not caught.get("Elm")
    assert blast.landings[ground.mark(1)] < 0.5


def test_first_aid_restores_ten_points_once():
    ground = Ground("first-aid")
    before, aid = ground["Birch"].health.points, Aid(ground["Birch"].id)
    ground.play(Order(ground["Ash"].id, ground.move("Ash", 0), action=aid))
    assert ground["Birch"].health.points == before + 10 and ground["Birch"].health.aided


def test_goals_a_tie_scores_nothing_and_a_majority_one():
    ground = Ground("goals")
    ground.walk("Ash", 1)
    assert ground.view.scores == (0, 0)
    ground.walk("Birch", 2)
    assert ground.view.scores == (1, 0) and ground.view.map.goals[0].count == 5


def test_ramming_is_likely_and_speed_makes_the_roll_harder():
    ground = Ground("ramming")
    speeds = 20, max(band.up_to for band in ground.view.numbers.driving.bands if band.ram)
    slow, fast = (ram_attack(ground.truth, ground["Rowan"], speed, ground["Jaywalker"]) for speed in speeds)
    assert slow.piloting.faces.chance * (1 - slow.leap.chance) > 0.5
    assert fast.piloting.faces.chance < slow.piloting.faces.chance
    assert rulebook_of(ground.view).maximum(fast.blow) > rulebook_of(ground.view).maximum(slow.blow)


def test_sneaking_the_way_round_is_safe_and_the_way_through_is_not():
    ground = Ground("sneaking")
    assert stealth_preview(ground.view, ground["Ash"], ground.move("Ash", 1)).noticed > 0
    for step in (2, 3):
        assert stealth_preview(ground.view, ground["Ash"], ground.move("Ash", step)).noticed == 0
        ground.walk("Ash", step)
    assert any("unaware" in reason and value > 0 for reason, value in reasons(ground.shot("Ash", "Sentry")).items())


def test_percentile_the_crates_cost_thirty_points_and_a_walk_leaves_one_action():
    ground = Ground("percentile")
    assert reasons(ground.shot("Ash", "Target"))["hard cover"] == -30
    ground.walk("Ash", 2)
    assert ground.view.prompt.allowance.actions == 1
    assert not any("cover" in reason for reason in reasons(ground.shot("Ash", "Target")))
    assert parse_dice(ground.view.catalogue.weapons["auto-pistol"].percentile.damage).lethality >= 1


def test_pool_the_walk_gains_a_tier_and_a_volley_leaves_one_action():
    ground = Ground("pool")
    far = ground.shot("Ash", "Target")
    assert ground.view.prompt.allowance.actions == 3
    ground.walk("Ash", 2)
    near = ground.shot("Ash", "Target")
    assert (far.trial.faces.terms.tier, near.trial.faces.terms.tier) == (3, 2)
    assert near.chance > far.chance
    ground.play(Order(ground["Ash"].id, action=Fire((ground["Target"].id,) * 3)))
    assert ground.view.prompt.allowance.actions == 1


def test_the_wind_up_lesson_leads_out_of_the_mortars_mark():
    ground = Ground("wind-ups")
    start = ground["Maul"].square
    ground.walk("Maul", 0)
    marked = ground["Spotter"].get(WindingUp).mark.squares
    assert start in marked and ground.mark(1) in marked and ground.mark(0) not in marked
    assert ground["Sniper"].get(WindingUp)
