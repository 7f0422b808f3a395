import pytest

from game.campaign import run
from game.campaign.enemy import schemes
from game.campaign.state import Refused, Stake
from tests.campaign.helpers import fight, founded, offer, showdown, win_on

WON, LOST = 0, 1


def moves_of(campaign):
    return {name: state.moves for name, state in campaign.company.factions.items()}


@pytest.mark.parametrize("winner", [WON, LOST])
def test_the_offers_that_lapse_advance_their_schemes_and_so_does_one_that_is_lost(winner):
    campaign = founded()
    taken, *others = offers = campaign.company.offers
    assert {each.faction for each in offers} == set(campaign.tables.factions)
    assert schemes.lapsing(campaign, taken) == [each.stake for each in others]
    fight(campaign, taken, winner)
    made = {each.faction: [each.stake.move] for each in offers} | ({taken.faction: []} if winner == WON else {})
    assert moves_of(campaign) == made
    assert all(each.stake.move != taken.stake.move for each in campaign.company.offers if each.stake)


def test_certain_moves_cost_hope_and_so_does_every_lapse_once_a_scheme_is_complete():
    campaign = founded()
    state, moves = campaign.company.factions["the-coil"], list(campaign.tables.factions["the-coil"].moves)
    costs = [schemes.advance(campaign, [schemes.next_stake(campaign, "the-coil")]) for _ in range(10)]
    assert [at for at, cost in enumerate(costs, 1) if cost] == [*campaign.tables.enemy.hope_moves, 9, 10]
    assert sorted(state.moves) == sorted(moves)


def test_resting_mends_and_lets_the_foremost_scheme_make_a_move_that_no_offer_is_about():
    campaign = founded()
    company = campaign.company
    with pytest.raises(Refused):
        run.rest(campaign)
    company.factions["the-coil"].moves, offers = ["gas"], list(company.offers)
    worse, better = company.roster[:2]
    worse.wounds, better.wounds, worse.trait, better.trait = 90, 60, "steady", "steady"
    shown = run.rest_stake(campaign)
    run.rest(campaign)
    assert (company.day, worse.wounds + better.wounds) == (5, 150 - 5 * (16 + 8))
    assert company.factions["the-coil"].moves == ["gas", shown.move] and company.offers == offers
    assert shown not in [each.stake for each in offers]


def test_a_rest_that_takes_the_last_hope_ends_the_run():
    campaign = founded()
    campaign.company.hope, campaign.company.roster[0].wounds = 1, 50
    campaign.company.factions["the-coil"].moves = ["gas", "thaw", "vault"]
    run.rest(campaign)
    assert campaign.company.ending == "abandoned"


@pytest.mark.parametrize("first", ["cinder-pack", "the-coil"])
def test_the_showdowns_that_are_chosen_decide_the_last_battle(first):
    campaign = founded()
    contract = showdown(campaign, 0, first)
    assert len(campaign.company.offers) == 3 and contract.mission == campaign.tables.factions[first].finale
    fight(campaign, contract, WON)
    assert first not in [each.stake.faction for each in campaign.company.offers if each.stake]
    fight(campaign, showdown(campaign, 1, "meridian-assay"), WON)
    last = showdown(campaign, 2)
    assert campaign.company.offers == [last] and {first, last.faction} == {"cinder-pack", "the-coil"}


def test_a_lost_showdown_leaves_the_scheme_going_but_no_more_offers_lapse_for_it():
    lapses = []
    for winner in (WON, LOST):
        campaign = founded()
        fight(campaign, showdown(campaign, 0, "the-coil"), winner)
        assert campaign.company.factions["the-coil"].broken == (winner == WON) and campaign.company.act == 1
        lapses.append(sum(each.stake is not None for each in campaign.company.offers))
    assert lapses == [2, 2]


def test_a_leader_who_flees_a_broken_scheme_can_be_hunted():
    campaign = founded()
    fight(campaign, showdown(campaign, 0, "the-coil"), WON)
    assert [(each.type, each.faction) for each in campaign.company.offers if not each.stake] == [("hunt", "the-coil")]


def test_a_side_job_lets_nothing_lapse():
    campaign = founded()
    others = campaign.company.offers
    job = offer(campaign, "patrol", side_job=True)
    campaign.company.offers += others
    fight(campaign, job, LOST)
    assert not any(moves_of(campaign).values()) and (campaign.company.step, campaign.company.hope) == (0, 7)


def test_a_rescue_before_a_showdown_cannot_be_lost_for_free():
    campaign = founded()
    campaign.company.captives.append(captive := campaign.company.roster.pop())
    captive.captor = "the-coil"
    showdown(campaign, 0)
    rescue = campaign.company.offers[-1]
    assert rescue.side_job and fight(campaign, rescue, LOST)[1].hope == -1


def test_a_foiled_move_is_tried_again_only_when_no_other_is_left():
    campaign = founded()
    moves = list(campaign.tables.factions["the-coil"].moves)
    schemes.foil(campaign, Stake(faction="the-coil", move=moves[0]))
    campaign.company.factions["the-coil"].moves = moves[2:]
    assert schemes.next_stake(campaign, "the-coil").move == moves[1]
    campaign.company.factions["the-coil"].moves = moves[1:]
    assert schemes.next_stake(campaign, "the-coil").move == moves[0]


def test_twelve_victories_win_the_campaign_with_an_event_between_each_two():
    company = win_on(founded()).company
    assert (company.ending, len(company.history)) == ("won", 12)
    written = [each.contract.mission for each in company.history if each.contract.mission]
    assert 4 <= len(written) == len(set(written)) <= 6
    assert len({page.key for page in company.story if page.kind == "event" and page.choice}) == 11
