from dataclasses import replace

from game.match import Match, Seat
from game.model.orders import Order
from game.records import Session, autosave, list_saves
from game.records.saves import AUTOSAVES_KEPT
from game.ui.saving.pending_orders import load_pending_orders, save_pending_orders
from game.ui.scene import Scene
from tests.records.helpers import yard

SEATS = [Seat("One"), Seat("Two")]


def test_each_battle_keeps_its_own_unfinished_orders():
    with Match(yard(), SEATS, seed=1) as one, Match(yard(), SEATS, seed=2) as other:
        orders = [(Order(match.waiting.units[0]),) for match in (one, other)]
        save_pending_orders(one, orders[0])
        save_pending_orders(other, orders[1])
        assert [load_pending_orders(one), load_pending_orders(other)] == orders
        save_pending_orders(one, ())
        assert [load_pending_orders(one), load_pending_orders(other)] == [(), orders[1]]


def test_the_single_file_of_older_versions_is_still_read(data_folder):
    with Match(yard(), SEATS) as match:
        save_pending_orders(match, orders := (Order(match.waiting.units[0]),))
        next(data_folder.glob("unfinished-orders/*")).rename(data_folder / "unfinished-orders.json")
        assert load_pending_orders(match) == orders


def test_no_number_of_other_battles_drops_them():
    with Match(yard(), SEATS, seed=0) as first:
        save_pending_orders(first, orders := (Order(first.waiting.units[0]),))
        for seed in range(1, 25):
            with Match(yard(), SEATS, seed=seed) as other:
                save_pending_orders(other, [Order(other.waiting.units[0])])
        assert load_pending_orders(first) == orders


def test_a_battle_left_with_only_uncommitted_orders_keeps_its_autosave(driver):
    with Match(yard(), SEATS, "pool") as match:

        class Planning(Scene):
            kept, orders = match, (Order(match.waiting.units[0]),)

        match.autosaving = True
        driver.app.push(Planning(driver.app))
        driver.app.pop()
        for seed in range(1, AUTOSAVES_KEPT + 2):
            autosave(replace(match.record(), seed=seed, session=Session()))
        assert (match.saver.path.exists(), len(list_saves()[0])) == (True, AUTOSAVES_KEPT + 1)
