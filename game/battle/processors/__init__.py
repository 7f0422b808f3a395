"""The processors. None calls another: each leaves components for those that come after it."""

from game.battle.ecs.scheduler import PROCESSORS
from game.battle.processors import action
from game.battle.processors.attacks import (
    attack,
    blast,
    damage,
    melee,
    opportunity_fire,
    scatter,
    shooting,
    suppression,
    timed_blows,
)
from game.battle.processors.missions import captives, scoring, triggers
from game.battle.processors.movement import collision, driving, hazards, ramming, walking
from game.battle.processors.sight import field_of_fire, line_of_sight
from game.battle.processors.stealth import hearing, noticing, patrol
from game.battle.processors.talents import casting, effects, marks
from game.battle.processors.upkeep import dying, fire, fuses, holds, ship, turn_end, turn_start

PROCESSORS += [
    # The turn's signals.
    turn_start.TurnStartProcessor, turn_start.VehicleTurnProcessor,
    holds.HoldProcessor,
    fuses.FuseProcessor, fuses.DeadlineProcessor, fire.CatchingProcessor,
    casting.EachTurnProcessor, marks.WindUpProcessor, marks.StrayMarkProcessor, marks.TalentExpiryProcessor,
    ship.StaleAirProcessor, ship.StrayShotProcessor, ship.VentProcessor,
    hearing.HearingProcessor, patrol.PatrolPlanProcessor, patrol.AlarmProcessor, patrol.PatrolStartProcessor,
    dying.DyingProcessor, turn_end.BleedingProcessor, turn_end.DamageOverTimeProcessor, fire.SpreadProcessor,
    turn_end.CloudProcessor, turn_end.ConditionProcessor, turn_end.LongActionProcessor, turn_end.ReadiedBlowProcessor,
    scoring.ScoringProcessor,
    # Whatever can take a step.
    action.ActionProcessor,
    casting.CastingProcessor, *effects.EFFECT_PROCESSORS,
    patrol.PatrolProcessor,
    walking.SettingOutProcessor, walking.MovementProcessor, walking.LandingProcessor,
    driving.PullingAwayProcessor, driving.DrivingProcessor, collision.CollisionProcessor, ramming.RammingProcessor,
    # Sight, and then what a step sets off.
    line_of_sight.LineOfSightProcessor, line_of_sight.FogProcessor, field_of_fire.FieldOfFireProcessor,
    hazards.MineProcessor, hazards.HazardProcessor,
    noticing.NoticingProcessor,
    suppression.SuppressionProcessor, suppression.PinnedProcessor,
    opportunity_fire.OpportunityFireProcessor,
    marks.LaneProcessor,
    timed_blows.PassingProcessor,
    triggers.TripwireProcessor,
    captives.CaptiveProcessor, triggers.TriggerProcessor,
    # Attacks, from cause to consequence.
    timed_blows.TimedBlowProcessor, opportunity_fire.ReactionProcessor, shooting.ShootingProcessor,
    melee.MeleeProcessor, scatter.ThrowProcessor, attack.AttackProcessor,
    ship.MishapProcessor, scatter.ScatterProcessor, blast.BlastProcessor,
    damage.DamageProcessor, damage.VehicleDamageProcessor,
    # What all of that has done to those with talents.
    marks.BreakProcessor, casting.FallProcessor, casting.BossProcessor,
]  # fmt: skip
