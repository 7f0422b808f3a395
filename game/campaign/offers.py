"""Offers: the contracts from which the company chooses its next battle. Each would stop one move of a scheme."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import dist
from zlib import crc32

from game.campaign.company.market import free_bunks, hiring_price
from game.campaign.company.wounds import fit_for
from game.campaign.enemy.missions import team_size
from game.campaign.enemy.schemes import foremost, moves_made, next_stake, scheming
from game.campaign.state import Campaign, Contract, Stake
from game.content.campaign.fields import Site
from game.content.campaign.schema import Grade, Ground, Reward
from game.content.maps.generator.seeded_random import SeededRandom

_MAX_SEED = 999_999
_NEAREST_PLACES = 5
_MOST_FOR_A_FACTION = 2


def in_trouble(campaign: Campaign) -> bool:
    """Too few are fit, or it has lost and cannot pay for a recruit. One small job is never followed by another."""
    company, numbers = campaign.company, campaign.tables.offers
    if not company.history or company.history[-1].contract.type == numbers.small_job:
        return False
    poor = all(hiring_price(campaign, recruit) > company.credits for recruit in company.recruits)
    return len(fit_for(campaign, None)) < numbers.trouble or (poor and not company.history[-1].won)


def at_showdown(campaign: Campaign) -> bool:
    return campaign.company.step >= campaign.act.contracts


def new_offers(campaign: Campaign) -> list[Contract]:
    company, numbers, board = campaign.company, campaign.tables.offers, Board(campaign)
    if at_showdown(campaign):
        last = [foremost(campaign)]
        for faction in last if campaign.last_act else scheming(campaign) or last:
            board.add_showdown(faction)
    else:
        board.add_usual()
    for captor in dict.fromkeys(captive.captor for captive in company.captives):
        rescue = board.add_generated(numbers.rescue, captor, numbers.rescue_grade, min(campaign.act.sizes))
        rescue.side_job = at_showdown(campaign)
    if in_trouble(campaign):
        job = board.add_generated(numbers.small_job, foremost(campaign), numbers.small_grade, numbers.small_size)
        job.side_job, job.parts = True, 0
    return board.offers


def site_of(ground: Ground, place: str) -> Site:
    if (index := ground.places.index(place)) < len(ground.at):
        return ground.at[index]
    scatter = crc32(place.encode())
    return 30 + scatter % 41, 30 + scatter // 41 % 41


def unplayed_missions(campaign: Campaign, faction: str) -> list[str]:
    """Those that may be offered in this act."""
    tables, company = campaign.tables, campaign.company
    spent = {tables.factions[faction].finale, *(debrief.contract.mission for debrief in company.history)}
    missions = tables.missions.items()
    return [key for key, m in missions if m.faction == faction and m.first_act <= company.act + 1 and key not in spent]


class Board:
    """One round's offers as they are drawn up. No two share a place, and they differ in all else that they can."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.tables, self.dice = campaign, campaign.tables, campaign.dice("offers")
        self.offers: list[Contract] = []

    def add_usual(self) -> None:
        """The schemes that are furthest on take the first places. Any that are left over go to paying jobs."""
        campaign, numbers, dice = self.campaign, self.tables.offers, self.dice
        factions = (scheming(campaign) * _MOST_FOR_A_FACTION)[: min(numbers.most, campaign.act.stakes)]
        full = campaign.company.hope >= campaign.settings.hope, free_bunks(campaign) <= 0
        rewards = [
            each for each in numbers.rewards.values() if not ((each.hope and full[0]) or (each.recruit and full[1]))
        ]
        grades, sizes = cycle(dice.shuffled(numbers.grades.values())), cycle(dice.shuffled(campaign.act.sizes))
        prizes = cycle(dice.shuffled(rewards or [Reward()]))
        for faction in factions:
            stake = next_stake(campaign, faction, [offer.stake for offer in self.offers if offer.stake])
            self._reward(self._add_stake(stake, next(grades), next(sizes)), next(prizes))
        while len(self.offers) < numbers.most:
            self._add_job(next(grades), next(sizes))

    def _add_stake(self, stake: Stake, grade: Grade, size: int) -> Contract:
        campaign, faction = self.campaign, stake.faction
        offered = {offer.mission for offer in self.offers}
        missions = [name for name in unplayed_missions(campaign, faction) if name not in offered]
        if missions and campaign.company.step + 1 in campaign.act.written:
            contract = self.add_written(self.dice.pick(missions), grade, max(campaign.act.sizes))
        else:
            kinds = self.tables.factions[faction].moves[stake.move].contracts if stake.move else self._usual_kinds()
            contract = self.add_generated(self._fresh_kind(kinds), faction, grade, size)
        contract.stake = stake
        return contract

    def _add_job(self, grade: Grade, size: int) -> None:
        """Against a faction that has no other offer. If its leader has fled a broken scheme, it is a hunt."""
        numbers, states = self.tables.offers, self.campaign.company.factions
        busy = {offer.faction for offer in self.offers}
        faction = self.dice.pick([name for name in states if name not in busy] or list(states))
        fugitive = states[faction].broken and not states[faction].finished
        kind = numbers.hunt if fugitive else self._fresh_kind(self._usual_kinds())
        self._reward(self.add_generated(kind, faction, grade, size), Reward(pay=numbers.job_pay, parts=1))

    def add_showdown(self, name: str) -> Contract:
        act, numbers, faction = self.campaign.act, self.tables.offers, self.tables.factions[name]
        if faction.finale and (act.showdown == "finale" or self.campaign.last_act):
            contract = self.add_written(faction.finale, act.showdown_grade, act.showdown_size)
            contract.size = act.showdown_size
        else:
            contract = self.add_generated(numbers.hunt, name, act.showdown_grade, act.showdown_size)
        contract.showdown, contract.parts, contract.hope = True, numbers.showdown_parts, numbers.hope_won_finale
        contract.pay = self._fee(act.showdown_size, act.showdown_grade.pay)
        return contract

    def add_written(self, name: str, grade: Grade, most: int) -> Contract:
        mission = self.tables.missions[name]
        at, size = mission.at or self.tables.factions[mission.faction].at, min(most, team_size(self.campaign, name))
        contract = self._add(mission.title, at, mission.faction, grade, size, 100)
        contract.mission = name
        return contract

    def add_generated(self, name: str, faction: str, grade: Grade, size: int) -> Contract:
        """At one of the places nearest the faction's base."""
        tables, kind = self.tables, self.tables.contracts[name]
        recent = (debrief.contract for debrief in self.campaign.company.history[-_NEAREST_PLACES:])
        used, base = {contract.place for contract in (*self.offers, *recent)}, tables.factions[faction].at
        places = [(key, each) for key in kind.grounds for each in tables.grounds[key].places]
        places.sort(key=lambda pair: (pair[1] in used, dist(base, site_of(tables.grounds[pair[0]], pair[1]))))
        key, place = self.dice.pick(places[:_NEAREST_PLACES])
        contract = self._add(place, site_of(tables.grounds[key], place), faction, grade, size, kind.pay)
        contract.type, contract.ground = name, key
        if tables.grounds[key].outdoors:
            forced = [move.weather for move in moves_made(self.campaign, faction) if move.weather]
            skies = [key for key, weather in tables.weather.items() for _ in range(weather.weight)]
            contract.weather = self.dice.pick(forced or skies)
        return contract

    def _add(self, place: str, at: Site, faction: str, grade: Grade, size: int, pay: int) -> Contract:
        numbers = self.tables.offers
        contract = Contract(
            place=place,
            at=at,
            faction=faction,
            size=size,
            grade=grade,
            pay=self._fee(size, pay * grade.pay // 100),
            salvage=self.dice.pick(numbers.salvage),
            parts=numbers.parts,
            days=numbers.fewest_days + int(dist(self.campaign.company.at, at) // numbers.day_length),
            seed=self.dice.between(0, _MAX_SEED),
        )
        self.offers.append(contract)
        return contract

    def _fee(self, size: int, percent: int) -> int:
        return round(self.campaign.act.pay * size * percent * self.campaign.settings.pay // 100**2, -1)

    def _reward(self, contract: Contract, reward: Reward) -> None:
        contract.pay = round(contract.pay * reward.pay // 100, -1)
        contract.parts, contract.hope = contract.parts + reward.parts, reward.hope
        contract.loot = rare_item(self.campaign, contract.faction, self.dice) if reward.loot else ""
        contract.recruit = self.dice.pick(list(self.tables.roles)) if reward.recruit else ""

    def _usual_kinds(self) -> list[str]:
        special, act = (self.tables.offers.small_job, self.tables.offers.rescue), self.campaign.company.act + 1
        kinds = self.tables.contracts.items()
        return [name for name, kind in kinds if name not in special and not kind.leader and kind.first_act <= act]

    def _fresh_kind(self, kinds: Sequence[str]) -> str:
        """Not one that is on the board or was the last battle's, while there are others."""
        last = (debrief.contract for debrief in islice(reversed(self.campaign.company.history), 1))
        stale = {contract.type for contract in (*self.offers, *last)}
        return min(self.dice.shuffled(kinds), key=stale.__contains__)


def rare_item(campaign: Campaign, faction: str, dice: SeededRandom) -> str:
    """Of the faction's own; empty if it has none."""
    loot = campaign.tables.factions[faction].loot
    return dice.pick(loot) if loot else ""


def hope_at_risk(campaign: Campaign, contract: Contract) -> int:
    """What a defeat costs, besides the move that it lets through."""
    numbers = campaign.tables.offers
    if contract.type == numbers.small_job:
        return 0
    return numbers.hope_lost_finale if contract.showdown else numbers.hope_lost
