"""Small positions for a bot, and what it orders in them."""

from dataclasses import replace
from functools import partial

import pytest

from game.bots import finish, make_bot
from game.bots.utility.bot import UtilityBot
from game.bots.utility.profile import load_profile
from game.content.schema.scenario import Goal
from game.model.orders import Order
from game.tactics.legality.orders import check_orders
from tests.arena import RULES, TRAINED

EXPERT = dict.fromkeys(TRAINED, 4)
every_rulebook = pytest.mark.parametrize("rules", RULES)


def expert(*gear, **sheet):
    return {"gear": gear, "skills": EXPERT, **sheet}


def zone(*squares):
    return [Goal(kind="zone", title="Hold", side=0, squares=squares, count=8)]


def order_of(arena, letter="a", view=None, level="veteran"):
    """The bot's order for one unit, from its side's view or an altered copy."""
    prompt = arena.until(letter).battle.prompt
    view = view or arena.view(letter)
    decision = finish(make_bot(level, 1).deliberate(view, prompt))
    check_orders(view, prompt, decision.orders)
    assert all(decision.reasons[order.unit].endswith(".") for order in decision.orders)
    return next(order for order in decision.orders if order.unit == arena.ids[letter])


def altered(arena, letter, viewer="a", **parts):
    view = arena.until(viewer).view(viewer)
    view.place(replace(view.units[arena.ids[letter]], **parts))
    return view


def play(arena, turns, level="veteran"):
    """The bot plays side 0 against enemies who do nothing. Gives every move and action that it ordered."""
    battle, bot, given = arena.battle, UtilityBot(partial(load_profile, level), 1), []
    while (prompt := battle.prompt) and battle.turn <= turns:
        answer = [Order(id) for id in prompt.units] if prompt.side else bot.decide(battle.view(0), prompt)
        given += [part for order in answer for part in (order.move, order.action) if part]
        battle.submit(answer)
    return given


def of_kind(given, kind):
    return [part for part in given if isinstance(part, kind)]


def end_of(arena, order):
    return order.move.path[-1] if order.move and order.move.path else arena.truth.units[order.unit].square


def room(*rows):
    wall = "#" * (len(rows[0]) + 2)
    return "\n".join([wall, *(f"#{row}#" for row in rows), wall])
