"""Volley odds: what all of an order's shots together do to one target, and what their misses risk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod
from typing import NamedTuple

from game.model.components import Conditions, Health, HeldShots, Inventory
from game.model.copying import replace
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.state import BattleState
from game.rules.damage import ArmourLayer, DamageSpec, Wound
from game.rules.dice import Distribution, mixed, tally
from game.rules.registry import rulebook_of
from game.rules.rolls import RollTable
from game.rules.rulebook import Rulebook
from game.tactics.combat.armour import after_wear, layers_against, reduce_damage
from game.tactics.combat.attacks import Attack, status_effect_chance
from game.tactics.combat.long_actions import ship_risk
from game.tactics.combat.shots import ranged_attack
from game.tactics.combat.weapons import find_weapon


class VolleyOdds(NamedTuple):
    drop: Fraction
    """That it downs the unit, kills it if it is unconscious, or wrecks the vehicle."""
    mean: Fraction
    """Points taken after armour. Shots that are left when the target falls do not count."""


class _Target(NamedTuple):
    """All that one shot can change for the next."""

    health: Health
    kit: Inventory
    afflicted: bool = False


def volley_odds(attacks: Sequence[Attack], target: int, manner: HeldShots) -> VolleyOdds:
    """`attacks` are all of one order's, in turn. Armour wears, a stun eases the next shot, and a jam ends them all."""
    own = [attack for attack in attacks if attack.target.id == target]
    if not own:
        return VolleyOdds(Fraction(), Fraction())
    if len(attacks) == 1 or manner.burst:
        return VolleyOdds(own[0].drop_chance, own[0].harm.exact_mean)
    figure = own[0].target
    if own[0].instant_kill:
        return _with_deadly_gun(attacks, figure)
    return _at_vehicle(attacks, figure) if isinstance(figure, Vehicle) else _at_unit(attacks, figure, manner)


def jam_chance(attack: Attack) -> Fraction:
    primitive = attack.field.catalogue.weapons[attack.blow.source].primitive
    return Fraction() if primitive else _fumble_chance(attack.trial.faces)


@lru_cache(maxsize=512)
def _fumble_chance(faces: RollTable) -> Fraction:
    return faces.stage.chance(lambda verdict: verdict.fumble)


def _plain_miss_chance(attack: Attack) -> Fraction:
    return 1 - attack.chance - jam_chance(attack)


def _with_deadly_gun(attacks: Sequence[Attack], figure: Figure) -> VolleyOdds:
    """Each hit takes all that the unit has, so the shots do not add up."""
    drop, going_on = Fraction(), Fraction(1)
    for attack in attacks:
        drops = attack.drop_chance if attack.target.id == figure.id else 0
        drop, going_on = drop + going_on * drops, going_on * (1 - drops - jam_chance(attack))
    return VolleyOdds(drop, drop * max(0, health_of(figure)))


def _at_vehicle(attacks: Sequence[Attack], vehicle: Vehicle) -> VolleyOdds:
    hulls, drop, mean = {vehicle.hull.points: Fraction(1)}, Fraction(), Fraction()
    for attack in attacks:
        hit, points = attack.chance if attack.target.id == vehicle.id else Fraction(), attack.hull_damage
        after = {hull: chance * (1 - hit - jam_chance(attack)) for hull, chance in hulls.items()}
        for hull, chance in hulls.items():
            mean += chance * hit * points
            if points >= hull:
                drop += chance * hit
            else:
                after[hull - points] = after.get(hull - points, Fraction()) + chance * hit
        hulls = after
    return VolleyOdds(drop, mean)


def _at_unit(attacks: Sequence[Attack], unit: Unit, manner: HeldShots) -> VolleyOdds:
    """Follows each state in which the target may still stand. Weights are whole numbers over `scale`, for speed."""
    states: dict[_Target, int] = {_Target(unit.health, unit.kit): 1}
    drop, mean, scale = Fraction(), Fraction(), Fraction(1)
    last = max(place for place, attack in enumerate(attacks) if attack.target.id == unit.id)
    for place, attack in enumerate(attacks[: last + 1]):
        if not isinstance(attack.target, Unit) or attack.target.id != unit.id:
            scale *= 1 - jam_chance(attack)
            continue
        shots = {state: _ShotAt(attack, attack.target, state, manner) for state in states}
        whole = lcm(*(shot.wounds.total for shot in shots.values()))
        after: Counter[_Target] = Counter()
        shares: list[tuple[_Target, Fraction]] = []
        fell = taken = 0
        for state, shot in shots.items():
            each = states[state] * (whole // shot.wounds.total)
            for wound, ways in shot.wounds.weighted:
                if wound is None:
                    continue
                taken += each * ways * wound.taken
                health = suffer(shot.book, state.health, wound.taken, wound.vital)
                if health.fate != unit.health.fate:
                    fell += each * ways
                elif place < last and shot.afflicts and wound is not _MISS:
                    shares += ((left, each * ways * share) for left, share in shot.with_effect(health, wound))
                elif place < last:
                    after[shot.left_by(health, wound)] += each * ways
        scale /= whole
        drop, mean = drop + fell * scale, mean + taken * scale
        finer = lcm(*(share.denominator for _, share in shares))
        states, scale = {state: weight * finer for state, weight in after.items()}, scale / finer
        for state, share in shares:
            states[state] = states.get(state, 0) + int(share * finer)
    return VolleyOdds(drop, mean)


_MISS = Wound(0, (0, 0, 0))
"""No unit has three layers of armour, so no hit equals this."""


class _ShotAt:
    """One shot at a target in one of its possible states."""

    def __init__(self, attack: Attack, unit: Unit, state: _Target, manner: HeldShots) -> None:
        self._field, self._state, self.book = attack.field, state, rulebook_of(attack.field)
        self._source = source = attack.field.catalogue.harmful[attack.blow.source]
        self._unit = unit = replace(unit, health=state.health, kit=state.kit)
        self._kits: dict[tuple[int, ...], Inventory] = {_MISS.absorbed: state.kit}
        self.afflicts = source.effect is not None and not state.afflicted
        attack = _once_afflicted(attack, unit, manner) if state.afflicted else attack
        self._layers = layers_against(attack.field, unit, source)
        blow, jams = reduce_damage(attack.field, unit, attack.blow), bool(jam_chance(attack))
        self.wounds = _wounds(self.book, attack.trial.faces, blow, self._layers, jams)

    def left_by(self, health: Health, wound: Wound) -> _Target:
        if wound.absorbed not in self._kits:
            kit = self._state.kit
            for layer, points in zip(self._layers, wound.absorbed, strict=False):
                kit = after_wear(self._field, kit, layer, points)
            self._kits[wound.absorbed] = kit
        return _Target(health, self._kits[wound.absorbed], self._state.afflicted)

    def with_effect(self, health: Health, wound: Wound) -> Iterator[tuple[_Target, Fraction]]:
        left = self.left_by(health, wound)
        chance = status_effect_chance(self._field, replace(self._unit, health=health), self._source.name)
        yield left, 1 - chance
        yield left._replace(afflicted=True), chance


def _once_afflicted(attack: Attack, unit: Unit, manner: HeldShots) -> Attack:
    """The same shot at a target on which the volley has left its weapon's state."""
    field = attack.field
    if (effect := field.catalogue.harmful[attack.blow.source].effect) is None:
        return attack
    states = Conditions((*unit.states.lasting, (effect.condition, field.turn)), unit.states.tried_rage)
    prone = unit.position.prone or (effect.condition == "asleep" and unit.aboard is None)
    unit = replace(unit, states=states, position=replace(unit.position, prone=prone))
    arm = find_weapon(field, attack.attacker, attack.blow.source, attack.off_hand)
    again = ranged_attack(field, attack.attacker, unit, arm, manner, attack.off_hand)
    return again if isinstance(again, Attack) else attack


@lru_cache(maxsize=1024)
def _wounds(
    book: Rulebook, faces: RollTable, blow: DamageSpec, layers: tuple[ArmourLayer, ...], jams: bool
) -> Distribution[Wound | None]:
    """None is a jam."""
    results = tally(((verdict.impact, jams and verdict.fumble), ways) for verdict, ways in faces.stage.weighted)
    branches: list[tuple[Distribution[Wound | None], int]] = []
    for (impact, jammed), ways in results.weighted:
        hit = book.wounds(blow, impact, layers).weighted if impact and not jammed else ()
        branches.append((Distribution(hit or [(None if jammed else _MISS, 1)]), ways))
    return mixed(branches)


@lru_cache(maxsize=32768)
def suffer(book: Rulebook, health: Health, taken: int, vital: bool) -> Health:
    return book.suffer(health, Wound(taken, vital=vital)) if taken else health


def _rolls(attacks: Sequence[Attack]) -> Sequence[Attack]:
    """A burst is one roll, however many it is aimed at."""
    return attacks[:1] if attacks and attacks[0].blow.burst else attacks


def ship_damage_chance(field: BattleState, misses: int, volleys: Iterable[Sequence[Attack]]) -> Fraction:
    """That the ship is damaged at the end of the turn, after `misses` so far, if all these shots are fired."""
    counts = {misses: Fraction(1)}
    for attacks in volleys:
        firing, counts = counts, {}
        for attack in _rolls(attacks):
            harmless = field.catalogue.weapons[attack.blow.source].primitive
            strays = rulebook_of(field).worst_odds.chance if attack.crowd else 0
            jam, miss = jam_chance(attack), 0 if harmless else _plain_miss_chance(attack) * (1 - strays)
            weight = field.numbers.ship.heavy_misses if attack.heavy else 1
            before, firing = firing, {}
            for count, chance in before.items():
                counts[count] = counts.get(count, Fraction()) + chance * jam
                firing[count] = firing.get(count, Fraction()) + chance * (1 - jam - miss)
                firing[count + weight] = firing.get(count + weight, Fraction()) + chance * miss
        for count, chance in firing.items():
            counts[count] = counts.get(count, Fraction()) + chance
    return sum((chance * ship_risk(field, count)[0] for count, chance in counts.items()), Fraction())


def friends_near(attack: Attack) -> list[int]:
    """The shooter's friends whom a miss may hit."""
    field = attack.field
    return [id for id in attack.crowd if not field.hostile(field.units[id].side, attack.attacker.side)]


def friendly_fire_chance(attacks: Sequence[Attack]) -> Fraction:
    """That at least one miss strikes a friend, if all these shots are fired."""
    risk, going_on = Fraction(), list[Fraction]()
    for attack in _rolls(attacks):
        share = Fraction(len(friends_near(attack)), len(attack.crowd) or 1)
        stray = _plain_miss_chance(attack) * share * rulebook_of(attack.field).worst_odds.chance
        risk += stray * prod(going_on, start=Fraction(1))
        going_on.append(1 - stray - jam_chance(attack))
    return risk


def health_of(figure: Figure) -> int:
    return figure.hull.points if isinstance(figure, Vehicle) else figure.health.points
