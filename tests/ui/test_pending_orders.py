from game.match import Match, Seat
from game.model.orders import Order
from game.ui.pending_orders import load_pending_orders, save_pending_orders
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
