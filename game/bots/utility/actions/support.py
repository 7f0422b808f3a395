"""Support options: reloading, first aid, tasks, music, breaching, pick-ups, doors and feats."""

from collections.abc import Iterator

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.estimates import mean_damage
from game.bots.utility.analysis.goals.routes import open_tasks, within_reach
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, Situation, at_any_pace, standing_still
from game.content.schema.gear import MusicPiece
from game.grid.geometry import Region, metres_squared, within
from game.grid.tiles import SOLID, Tile
from game.language import proper, tr
from game.language.names import thing_name
from game.model.components import Dropped
from game.model.orders import Aid, Feat, FeatName, Perform, PickUp, Reload, UseDoor, Work
from game.model.snapshots import Unit
from game.rules.rolls import Attempt, Circumstance
from game.tactics.combat.armour import sealed
from game.tactics.combat.attacks import Attack
from game.tactics.combat.long_actions import music_attack, turns_done, turns_worked
from game.tactics.combat.weapons import ammo_available, can_use, clip_gain, pack_gain
from game.tactics.dying import fallen_bleed_out, turns_to_live
from game.tactics.legality.actions import action_refusal, can_treat
from game.tactics.status import holding, species_of

_OPEN_DOORS = frozenset({Tile.OPEN_DOOR})


@proposes
def support_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    for propose in (_reloads, _first_aid, _tasks, _music, _pick_ups, _air_locks, _feats):
        yield from propose(survey)


def _here(survey: PositionSurvey) -> Region:
    return survey.situation.terrain.bit(survey.square)


def _reloads(survey: PositionSurvey) -> Iterator[ActionOption]:
    """A gun too low for a full volley. What is left in the clip is lost."""
    situation, unit = survey.situation, survey.unit
    for place, gun in enumerate(survey.guns):
        arm, weapon = gun.arm, gun.weapon
        if clip_gain(situation.field, arm) or pack_gain(situation.field, unit, arm):
            stock, volley = ammo_available(situation.field, unit, arm), weapon.draw * max(weapon.rate, arm.power)
            value = situation.action.readiness * (1 - stock / (2 * volley) if gun.shots else 1) / (1 + place)
            reason = tr("Reloading the {weapon}", weapon=tr(weapon.title))
            yield ActionOption(Reload(arm.name), reason, (value, value, 0), survey.stands.region)


def _first_aid(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, field = survey.situation, survey.unit, survey.situation.field
    treats = can_treat(field, unit)
    if not treats and not fallen_bleed_out(field):
        return
    tended = {aid.target for aid in situation.planned(Aid) if isinstance(aid, Aid)}
    for id, patient in sorted(field.units.items()):
        if not (situation.hostile(patient.side) or patient.aboard or id in tended):
            value = (_aid_worth(situation, patient) if treats else 0) * situation.action.aid
            if turns := turns_to_live(patient):
                value += situation.worth(patient) * situation.action.aid / turns
            if value > 0:
                bedside = within_reach(situation.terrain, patient.square) | situation.terrain.bit(patient.square)
                where = survey.stands.region if id == unit.id else bedside
                yield ActionOption(
                    Aid(id),
                    tr("Giving first aid to {name}", name=proper(patient.sheet.name)),
                    at_any_pace(value),
                    where,
                )


def _aid_worth(situation: Situation, patient: Unit) -> float:
    health, weights = patient.health, situation.action
    mended = 0 if health.aided else min(situation.field.numbers.care.first_aid, health.full - health.points)
    if health.fate == "unconscious":
        return situation.worth(patient) * weights.disabling * (health.points + mended > 0)
    if not patient.up:
        return 0.0
    cured = weights.disabling * patient.has("asleep")
    cured += weights.lingering * (patient.has("burning") or patient.has("poisoned"))
    return situation.worth(patient) * (cured + mended / health.full)


def _tasks(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit = survey.situation, survey.unit
    for marker, task in open_tasks(situation.field):
        # A console that is anyone's may open the very door that this side wants shut.
        if task.side is None and task.opens and marker != survey.objective.target and not _tasks_count(situation):
            continue
        if situation.prompt.allowance.fresh and action_refusal(situation.field, unit, Work(marker)) is None:
            value = situation.action.task * survey.objective.haste / (1 if survey.objective.prize else 2)
            value *= 1 + turns_worked(unit, Work(marker), task)
            yield ActionOption(
                Work(marker),
                tr("Working at the {thing}", thing=thing_name(task.object)),
                standing_still(value),
                _here(survey),
            )


def _tasks_count(situation: Situation) -> bool:
    return any(status.rules.job == "tasks" for status in (*situation.goals, *situation.enemy_goals))


def _music(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, pieces = survey.situation, survey.unit, survey.situation.field.catalogue.pieces
    for piece in (pieces[name] for name, _ in unit.kit.items if name in pieces and situation.prompt.allowance.fresh):
        enemies = [foe.unit for foe in survey.foes if foe.seen]
        for listener in enemies if piece.use == "strike" else [unit, *situation.others(unit)]:
            action = Perform(piece.name, listener.id)
            if isinstance(attack := music_attack(situation.field, unit, action), Attack):
                turns = max(1, piece.turns - turns_done(unit, action))
                value = _piece_worth(situation, piece, listener, attack) / turns
                reason = tr("Playing the {piece} to {name}", piece=tr(piece.title), name=proper(listener.sheet.name))
                yield ActionOption(action, reason, standing_still(value), _here(survey))


def _piece_worth(situation: Situation, piece: MusicPiece, listener: Unit, attack: Attack) -> float:
    health, faces, point_value = listener.health, attack.trial.faces, situation.point_value(listener)
    if piece.use == "strike":
        return mean_damage(situation.field, listener, faces, attack.blow, health.points) * point_value
    if piece.use == "mend":
        return faces.percent / 100 * min(piece.mends, health.full - health.points) * point_value
    guns = sum(foe.seen and situation.terrain.has(foe.cover_map.lines, listener.square) for foe in situation.foes)
    return faces.percent / 100 * situation.action.lingering * min(guns, 2) * (not listener.has("shielded"))


def _pick_ups(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, terrain = survey.situation, survey.unit, survey.situation.terrain
    weapons = situation.field.catalogue.weapons
    if any(gun.shots or gun.arm.clips for gun in survey.guns) or unit.aboard:
        return
    for id, marker in sorted(situation.field.markers.items()):
        if isinstance(marker.thing, Dropped) and PickUp(id) not in situation.planned(PickUp):
            arm = marker.thing.arm
            weapon = weapons[arm.name]
            works = (arm.loaded or arm.clips or not weapon.clip) and can_use(situation.field, unit, arm)
            if works and (unit.sheet.level(weapon.skill) or not unit.kit.arms):
                where = within_reach(terrain, marker.square) | terrain.bit(marker.square)
                value = at_any_pace(2 * situation.action.readiness)
                yield ActionOption(PickUp(id), tr("Picking up the {weapon}", weapon=tr(weapon.title)), value, where)


def _air_locks(survey: PositionSurvey) -> Iterator[ActionOption]:
    """Shut a door that stands between a breach and a friend who needs air."""
    situation, unit, field, terrain = survey.situation, survey.unit, survey.situation.field, survey.situation.terrain
    doors = field.vacuum & terrain.where(_OPEN_DOORS) & terrain.grow(survey.stands.region)
    if not doors or all(sealed(field, friend) for friend in [unit, *situation.others(unit)]):
        return
    void, air = terrain.where(frozenset({Tile.VOID})), terrain.everywhere & ~terrain.where(SOLID)
    for door in sorted(terrain.squares(doors), key=lambda door: metres_squared(unit.square, door))[:2]:
        saved = field.vacuum & ~terrain.flood(void, air & ~terrain.bit(door)) & ~terrain.bit(door)
        if saved and UseDoor(door) not in situation.planned(UseDoor):
            value, where = at_any_pace(situation.action.task), within_reach(terrain, door) & saved
            yield ActionOption(UseDoor(door), tr("Shutting the door on the vacuum"), value, where)


def _feats(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, unit, field = survey.situation, survey.unit, survey.situation.field
    chore, seen = situation.action.chore, [foe for foe in survey.foes if foe.seen]
    wishes: list[tuple[FeatName, str, float]] = []
    if unit.sheet.rage and any(within(unit.square, foe.square, 2 * species_of(field, unit).run) for foe in seen):
        brawls = any(field.catalogue.weapons[arm.name].use == "melee" for arm in unit.kit.arms) or not survey.guns
        wishes.append(("rage", tr("Working up a battle rage"), chore * brawls))
    if any(gun.weapon.heavy for gun in survey.guns) and not unit.aboard and _bracing_helps(situation):
        wishes.append(("brace", tr("Bracing the heavy weapon"), chore + float(survey.shot[0])))
    if unit.kit.holstered:
        wishes.append(("draw", tr("Drawing a weapon"), chore))
    if situation.view.turn == 1 and Feat("shout") not in situation.planned(Feat):
        wishes.append(("shout", tr("Shouting a warning"), 2 * chore))
    if (held := holding(field, unit)) and not held.able:
        wishes.append(("release", tr("Letting go of {name}, who is helpless", name=proper(held.sheet.name)), chore))
    elif held and not any(friend.able for friend in situation.others(unit)):
        wishes.append(
            ("release", tr("Letting go of {name}, with no friend left to strike", name=proper(held.sheet.name)), chore)
        )
    for name, reason, value in wishes:
        if action_refusal(field, unit, Feat(name)) is None:
            pace, where = (standing_still, _here(survey)) if name == "brace" else (at_any_pace, survey.stands.region)
            yield ActionOption(Feat(name), reason, pace(value), where)


def _bracing_helps(situation: Situation) -> bool:
    typical = situation.field.numbers.typical_ability
    loose, braced = (
        situation.book.attempt(Attempt("gunnery", 1, typical, (Circumstance(factor, ""),))).faces.percent
        for factor in ("heavy", "braced-heavy")
    )
    return braced > loose
