from game import Order, load_map, load_record
from game.match import Match, match
from game.model.orders import Watch
from game.records import Seat, latest_save


def test_closing_in_the_middle_of_a_long_turn_keeps_its_orders_without_playing_it_out(driver, monkeypatch):
    monkeypatch.setattr(match, "_SAVE_WAIT", 0)
    seats = [Seat("You"), Seat("Bot", "recruit")]
    matches = (Match(load_map("crossroads"), seats, "column", seed) for seed in range(50))
    playing = next(each for each in matches if each.waiting is None)
    driver.app.play(playing)
    driver.until(lambda: driver.scene.controller)
    prompt = playing.waiting
    orders = [Order(id, action=Watch(least=50)) for id in prompt.units[:2]]
    playing.submit(orders)
    driver.scene.controller.done = True
    playing.advance()
    driver.app.home()
    assert playing.battle.turn == 1

    driver.app.play(resumed := Match.resume(load_record(latest_save().path)))
    driver.until(lambda: driver.scene.controller)
    assert (resumed.waiting, driver.scene.orders) == (prompt, orders)
