from game.content.maps import load_map
from game.match import Match, Seat, bot_seats


def test_a_victory_enters_the_record_which_offers_the_next_bot(menu):
    match = Match(load_map("crossroads"), [Seat("You"), *bot_seats(["veteran"])], seed=1)
    menu.app.play(match)
    match.concede(1)
    while not match.over:
        match.play_out()
        if match.waiting:
            match.submit([])
    menu.app.home()
    assert "veteran beaten, the Victory medal" in menu.toasts()[-1]
    menu.step()
    menu.click("Skirmish")
    assert "Best bot beaten: veteran." in menu.hover("Crossroads")
    menu.click("Back", "Medals")
    menu.scene.chosen = [scenario.field.name for scenario in menu.scene.maps].index("crossroads")
    assert menu.shows("Veteran beaten")
    menu.assert_tidy()
    menu.click("Fight elite bots")
    assert [seat.bot for seat in menu.app.match.seats] == [None, "elite"]
