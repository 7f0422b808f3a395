from game.campaign.company import wounds
from game.ui.campaign.words.contracts import aim_of
from game.ui.campaign.words.people import recovery_text, state_text
from tests.campaign.helpers import founded


def test_the_days_to_recover_come_true():
    campaign = founded()
    person = campaign.company.roster[0]
    person.wounds = 90
    for words, done in (
        ("Fit", lambda: person in wounds.fit_for(campaign, None)),
        ("Healed", lambda: not person.wounds),
    ):
        told, listed, days = recovery_text(campaign, person), state_text(campaign, person), 0
        while not done():
            wounds.pass_days(campaign, 1)
            days += 1
        assert told.startswith(f"{words} in {days} day") and (listed == told) == (words == "Fit")
    assert recovery_text(campaign, person) == ""


def test_a_factions_gain_reads_as_something_to_prevent():
    campaign = founded()
    aim, meaning = aim_of(campaign, next(offer for offer in campaign.company.offers if offer.stake))
    assert aim.startswith("Stops their plan: ") and meaning.startswith("If not stopped: ")
