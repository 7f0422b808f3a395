"""Action checks: whether a unit may take an action where it is. Each raises IllegalOrder with the reason."""

from game.content.schema.gear import Explosive
from game.grid.geometry import metres_between
from game.grid.tiles import BREAKABLE, CLEAR, SOLID, Tile
from game.model import orders
from game.model.components import Dropped, Mine
from game.model.orders import Action, IllegalOrder, require
from game.model.refusals import Refusal
from game.model.snapshots import Unit, Vehicle
from game.model.state import BattleState
from game.model.stunts import Dive, Jump, Stunt, Tackle
from game.model.talents import WindingUp
from game.tactics.action_rules import checks
from game.tactics.combat.explosives import flight_line, launcher_for, throw_range, track_target
from game.tactics.combat.long_actions import music_attack, task_at
from game.tactics.combat.melee import may_strike, melee_attack
from game.tactics.combat.modifiers import vehicle_pace
from game.tactics.combat.weapons import can_use, find_weapon, is_mounted, shots_allowed, weapons_of
from game.tactics.dying import turns_to_live
from game.tactics.legality import carrying, stunts  # noqa: F401  (they enter their checks)
from game.tactics.legality.shooting import enemy_target
from game.tactics.line_of_sight import has_tool
from game.tactics.movement.driving import vehicle_type
from game.tactics.status import holding, melee_foes, reaches, reaches_square, species_of, swimming
from game.tactics.withdrawal import burden_of

_MOVING = (Dive, Jump, orders.Board, orders.Leave, orders.UseDoor, orders.Withdraw)
"""The actions that are ways of moving or taking cover."""


def check_action(field: BattleState, unit: Unit, action: Action) -> None:
    require(not unit.has("surprised") or isinstance(action, _MOVING), "surprised")
    require(unit.held is None or action == orders.Feat("break-free"), "held")
    require(unit.held or not swimming(field, unit), "swimmer")
    require(not isinstance(action, Stunt) or burden_of(unit) is None, "burdened")
    if unit.extras.parts and isinstance(action, Dive | Jump | Tackle | orders.Board | orders.Withdraw):
        require(unit.get(WindingUp) is None, "winding-up")
    if problem := driver_refusal(field, unit, action):
        raise IllegalOrder(problem)
    checks[type(action)](field, unit, action)


def driver_refusal(field: BattleState, unit: Unit, action: Action) -> Refusal | None:
    """Why the driver of a moving vehicle cannot take this action; None for anyone else."""
    vehicle = field.vehicle_of(unit)
    if not (vehicle and vehicle.motion.speed and unit.at_wheel) or isinstance(action, orders.Leave):
        return None
    if not isinstance(action, orders.Fire | orders.Watch) or (isinstance(action, orders.Fire) and action.second):
        return Refusal("driver-busy")
    arm = next((arm for arm in weapons_of(field, unit) if action.weapon in ("", arm.name)), None)
    if arm and (field.catalogue.weapons[arm.name].hands > 1 or is_mounted(field, unit, arm.name)):
        return Refusal("driver-two-handed")
    rough = vehicle.motion.moved and vehicle.motion.swerved
    return Refusal("driver-swerved") if rough else None


def _carried(field: BattleState, unit: Unit, item: str, count: int) -> Explosive:
    have, title = unit.kit.count(item), field.catalogue.title(item)
    require(item in field.catalogue.explosives and have, "no-item", item=title)
    require(1 <= count <= have, "too-few", count=have, item=title)
    require(not unit.conduct.threw, "one-explosive")
    return field.catalogue.explosives[item]


def _check_fuse(field: BattleState, fuse: int) -> None:
    longest = field.numbers.throwing.longest_fuse
    require(0 <= fuse <= longest, "fuse-too-long", longest=longest)


def _check_flight(field: BattleState, unit: Unit, action: orders.Throw | orders.Launch) -> None:
    launcher = launcher_for(field, unit, action)
    if launcher:
        arm = find_weapon(field, unit, launcher.name)
        require(can_use(field, unit, arm), "species-cannot-use", weapon=launcher.title)
    require(not melee_foes(field, unit), "throw-in-melee")
    require(flight_line(field, unit, action), "square-unseen")
    metres, reach = metres_between(unit.square, action.square), throw_range(field, unit, launcher)
    require(metres, "own-square")
    require(metres <= reach, "beyond-throw", metres=metres, reach=reach)


@checks(orders.Throw)
def _check_throw(field: BattleState, unit: Unit, action: orders.Throw) -> None:
    explosive = _carried(field, unit, action.item, action.count)
    if explosive.use == "charge":
        limit = explosive.throw_limit
        require(limit, "only-placed", item=explosive.title)
        require(explosive.grams * action.count <= limit, "too-heavy-to-throw", grams=limit)
    else:
        require(explosive.use == "grenade", "not-thrown", item=explosive.title)
        require(action.count <= explosive.rate, "too-many-thrown", most=explosive.rate)
    if action.launcher:
        fits = field.catalogue.weapons[find_weapon(field, unit, action.launcher).name].use == "grenade-launcher"
        require(fits and explosive.use == "grenade", "not-grenade-launcher")
    _check_fuse(field, action.fuse or 0)
    require(field.terrain[action.square] not in SOLID, "solid-square")
    _check_flight(field, unit, action)


@checks(orders.Launch)
def _check_launch(field: BattleState, unit: Unit, action: orders.Launch) -> None:
    explosive, launcher = _carried(field, unit, action.item, action.count), launcher_for(field, unit, action)
    require(explosive.use == "missile", "not-missile", item=explosive.title)
    if launcher is None:
        raise IllegalOrder(Refusal("no-launcher"))
    most = launcher.rate if explosive.launch_turns == 1 else 1
    require(action.count <= most, "too-many-launched", weapon=launcher.title, most=most)
    if action.target is not None:
        enemy_target(field, unit, action.target)
    _check_flight(field, unit, track_target(field, unit, action))


@checks(orders.Plant)
def _check_plant(field: BattleState, unit: Unit, action: orders.Plant) -> None:
    explosive, tile = _carried(field, unit, action.item, action.count), field.terrain[action.square]
    require(explosive.use != "missile", "missile-placed")
    require(unit.aboard is None, "in-vehicle")
    most = field.numbers.throwing.most_blocks if explosive.use == "charge" else 1
    require(action.count <= most, "too-many-placed", most=most)
    require(reaches_square(field, unit, action.square), "square-out-of-reach")
    if explosive.use == "mine":
        require(tile in CLEAR and not field.occupant(action.square), "mine-needs-ground")
        own = (m for m in field.markers.values() if isinstance(m.thing, Mine) and not field.hostile(m.side, unit.side))
        require(all(mine.square != action.square for mine in own), "mine-there")
    else:
        require(tile in CLEAR | BREAKABLE, "nowhere-to-place")
        _check_fuse(field, action.fuse)


@checks(orders.Strike)
def _check_strike(field: BattleState, unit: Unit, action: orders.Strike) -> None:
    require(may_strike(field, unit), "struck-already")
    vehicle = field.vehicle_of(unit)
    if vehicle and unit.aboard:
        seat = vehicle_type(field, vehicle).seats[unit.aboard.seat]
        require(seat == "open", "enclosed-seat")
        require(action.style == "blow", "in-vehicle")
    if action.weapon:
        arm = find_weapon(field, unit, action.weapon)
        weapon = field.catalogue.weapons[arm.name]
        require(action.style == "blow", "bare-handed")
        require(weapon.use == "melee", "not-melee-weapon", weapon=weapon.title)
        require(shots_allowed(field, unit, arm), "out-of-power", weapon=weapon.title)
    if isinstance(problem := melee_attack(field, unit, enemy_target(field, unit, action.target), action), Refusal):
        raise IllegalOrder(problem)


def can_treat(field: BattleState, unit: Unit) -> bool:
    """Whether its first aid mends."""
    return bool(unit.sheet.level("medic") or has_tool(field, unit, "first_aid"))


@checks(orders.Aid)
def _check_aid(field: BattleState, unit: Unit, action: orders.Aid) -> None:
    patient = field.units.get(action.target)
    if patient is None or field.hostile(unit.side, patient.side):
        raise IllegalOrder(Refusal("aid-own-side"))
    health, dying = patient.health, turns_to_live(patient) is not None
    require(dying or can_treat(field, unit), "no-medic")
    require(dying or health.fate in ("up", "unconscious"), "past-aid", name=patient.sheet.name)
    require(reaches(field, unit, patient), "unit-out-of-reach", name=patient.sheet.name)
    ailing = dying or health.bleeding or any(patient.has(state) for state in ("poisoned", "burning", "asleep"))
    require(ailing or health.points < health.full, "unhurt", name=patient.sheet.name)
    require(ailing or not health.aided, "aided-already", name=patient.sheet.name)


@checks(orders.PickUp)
def _check_pick_up(field: BattleState, unit: Unit, action: orders.PickUp) -> None:
    marker = field.markers.get(action.marker)
    require(marker and isinstance(marker.thing, Dropped), "nothing-to-pick-up")
    require(marker and unit.aboard is None and reaches_square(field, unit, marker.square), "item-out-of-reach")


@checks(orders.Work)
def _check_work(field: BattleState, unit: Unit, action: orders.Work) -> None:
    found = task_at(field, action.marker)
    if found is None:
        raise IllegalOrder(Refusal("no-task"))
    job, task = found
    require(job.done_by is None and not job.failed, "task-over")
    require(task.side is None or not field.hostile(task.side, unit.side), "task-of-others")
    require(unit.aboard is None and reaches_square(field, unit, task.at), "task-out-of-reach", task=task.object)


@checks(orders.Perform)
def _check_perform(field: BattleState, unit: Unit, action: orders.Perform) -> None:
    require(action.piece in field.catalogue.pieces and unit.kit.count(action.piece), "piece-unknown")
    if isinstance(problem := music_attack(field, unit, action), Refusal):
        raise IllegalOrder(problem)


def free_seat(field: BattleState, vehicle: Vehicle) -> int | None:
    taken = {unit.aboard.seat for unit in field.crew(vehicle.id) if unit.aboard}
    return next((seat for seat in range(len(vehicle_type(field, vehicle).seats)) if seat not in taken), None)


@checks(orders.Board)
def _check_board(field: BattleState, unit: Unit, action: orders.Board) -> None:
    vehicle = field.vehicles.get(action.vehicle)
    if vehicle is None or vehicle.wrecked:
        raise IllegalOrder(Refusal("no-vehicle"))
    seat = free_seat(field, vehicle)
    if unit.aboard:
        require(unit.aboard.vehicle == vehicle.id and seat == 0, "aboard-already")
        return
    require(species_of(field, unit).size != "huge", "too-large-to-board")
    require(not any(field.hostile(unit.side, other.side) for other in field.crew(vehicle.id)), "enemy-aboard")
    require(seat is not None, "seats-taken")
    require(vehicle_pace(field, vehicle) != "quick", "too-fast-to-board")
    require(reaches(field, unit, vehicle), "vehicle-out-of-reach")


@checks(orders.Leave)
def _check_leave(field: BattleState, unit: Unit, action: orders.Leave) -> None:
    vehicle = field.vehicle_of(unit)
    if vehicle is None:
        raise IllegalOrder(Refusal("not-aboard"))
    require(vehicle_pace(field, vehicle) != "quick", "too-fast-to-leave")
    require(reaches_square(field, unit, action.square), "exit-out-of-reach")
    require(field.terrain[action.square] in CLEAR and not field.occupant(action.square), "exit-not-free")


@checks(orders.UseDoor)
def _check_door(field: BattleState, unit: Unit, action: orders.UseDoor) -> None:
    tile = field.terrain[action.square]
    require(tile is not Tile.LOCKED_DOOR, "door-locked")
    require(tile is not Tile.BARRED_DOOR, "door-barred")
    require(tile in (Tile.DOOR, Tile.OPEN_DOOR), "no-door")
    require(unit.aboard is None and reaches_square(field, unit, action.square), "door-out-of-reach")
    require(not field.occupant(action.square), "doorway-taken")


@checks(orders.Feat)
def _check_feat(field: BattleState, unit: Unit, action: orders.Feat) -> None:
    match action.name:
        case "brace":
            heavy = any(field.catalogue.weapons[arm.name].heavy for arm in unit.kit.arms)
            require(heavy, "nothing-to-brace")
            require(not unit.has("braced"), "braced-already")
        case "rage":
            require(unit.sheet.rage, "no-rage")
            require(not unit.states.tried_rage, "raged-already")
        case "shout":
            unaware = any(u.has("surprised") and not field.hostile(unit.side, u.side) for u in field.units.values())
            require(unaware, "nobody-surprised")
        case "draw":
            require(unit.kit.holstered and unit.kit.arms, "nothing-to-draw")
        case "break-free":
            require(unit.held, "not-held")
            require(may_strike(field, unit), "wrestled-already")
        case "release":
            require(holding(field, unit), "holds-nobody")
        case _:
            raise IllegalOrder(Refusal("no-such-action"))


def action_refusal(field: BattleState, unit: Unit, action: Action) -> Refusal | None:
    try:
        check_action(field, unit, action)
    except IllegalOrder as refused:
        return refused.refusal
    return None
