import subprocess
import sys

import pytest

from game.battle import Battle
from game.bots import finish
from game.content.errors import ContentError
from game.match import BotFailure, Match, Seat, bot_seats
from game.model.events import Changed
from game.model.orders import IllegalOrder, Move, Order
from game.records import VerifyStatus, latest_save, list_saves, load_record, verify
from tests.records.helpers import RULEBOOKS, as_data, fought, from_data, pass_until, yard

SOLO = [Seat("You"), Seat("Random", "random")]
HOTSEAT = [Seat("Zoë"), Seat("<b>Al</b>")]


def own_bot(tmp_path, body):
    path = tmp_path / "mine.py"
    path.write_text(f"from game.model.orders import Order\ndef decide(view, prompt):\n    {body}\n    return []\n")
    return bot_seats([str(path), "random"])


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_slices_give_the_same_events_as_orders_submitted_whole(rules):
    record = fought(rules)
    with Battle(record.scenario, rules, record.seed) as battle:
        for answer in record.answers:
            battle.submit(answer)
        assert tuple(battle.journal) == record.journal


def test_a_solo_match_stops_for_its_person_only():
    with Match(yard(), SOLO) as match:
        match.play_out()
        assert (match.waiting.side, match.busy, match.people) == (0, False, [0])
        length = len(match.battle.journal)
        match.advance()
        assert len(match.battle.journal) == length
        match.submit([])
        assert (match.waiting, match.busy) == (None, True)
        with pytest.raises(IllegalOrder, match="not your turn"):
            match.submit([])


def test_a_refused_order_changes_nothing():
    with Match(yard(), HOTSEAT) as match:
        before, prompt = match.record(), match.waiting
        with pytest.raises(IllegalOrder):
            match.submit([Order(prompt.units[0], Move(((9, 9),)))])
        assert (match.record(), match.waiting) == (before, prompt)


@pytest.mark.parametrize(("seats", "cause"), [(SOLO[:1], "2 sides"), ([SOLO[0], Seat("X", "elyte")], '"elite"')])
def test_wrong_seats_are_refused(seats, cause):
    with pytest.raises(ContentError, match=cause):
        Match(yard(), seats)


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_saving_and_loading_in_the_middle_of_any_work_changes_no_later_event(rules):
    record = fought(rules)
    match = Match(record.scenario, record.seats, rules, record.seed)
    for _ in range(3):
        for _ in range(13):
            match.advance()
        with match:
            saved = from_data(as_data(match.record()))
        match = Match.resume(saved)
    with match:
        match.play_out()
        assert match.record().journal == record.journal


def test_a_hotseat_record_remembers_names_and_how_far_each_has_watched():
    with Match(yard(), HOTSEAT) as match:
        pass_until(match, 2)
        match.mark_watched(0)
        match.mark_watched(1, 5)
        match.mark_watched(1, 3)
        record = from_data(as_data(match.record()))
    with Match.resume(record) as match:
        assert (list(match.seats), match.watched) == (HOTSEAT, [len(record.journal), 5])


def test_an_undone_move_leaves_no_trace_in_the_record():
    with Match(yard(), HOTSEAT, "pool") as match:
        before, prompt = match.record(), match.waiting
        assert not match.can_undo
        match.submit([Order(prompt.units[0], Move(prone=True))])
        match.play_out()
        match.mark_watched(prompt.side)
        match.undo()
        assert (match.record().journal, match.waiting) == (before.journal, prompt)
        assert match.watched[prompt.side] == len(before.journal)
        with pytest.raises(IllegalOrder):
            match.undo()


def test_a_viewer_can_take_over_a_side_while_its_bot_thinks_and_hand_it_back():
    record = fought()
    with Match(record.scenario, record.seats, record.rules, record.seed) as match:
        side = match.battle.prompt.side
        match.take_over(side, "Zoë")
        assert (match.waiting.side, match.record().seats[side]) == (side, Seat("Zoë"))
        match.hand_over(side, record.seats[side].bot)
        match.play_out()
        assert match.record().journal == record.journal


def test_a_suggestion_is_a_legal_answer_and_changes_nothing_itself():
    with Match(yard(), HOTSEAT) as match:
        before, slices = match.record(), match.suggest()
        decision = finish(slices)
        assert match.record() == before
        match.submit(decision.orders)
        assert match.record().answers[0]


def test_reasons_are_those_of_their_moment():
    with Match(yard(), bot_seats(["veteran", "veteran"])) as match:
        opening = len(match.battle.journal)
        while not match.reasons.latest:
            match.advance()
        first = dict(match.reasons.latest)
        match.play_out()
        assert (match.reasons.at(opening - 1), match.reasons.at(opening)) == ({}, first)
        assert len(match.reasons.latest) > len(first)


@pytest.mark.parametrize(
    ("body", "cause"),
    [("1 / (prompt.turn - 2)", "ZeroDivisionError"), ("if prompt.turn == 2: return [Order(77)]", "illegal order")],
)
def test_a_failing_bot_is_named_with_turn_and_cause_and_the_record_so_far_is_kept(body, cause, tmp_path):
    with Match(yard(), own_bot(tmp_path, body), seed=3) as match:
        with pytest.raises(BotFailure, match=rf"mine\.py.*turn 2.*{cause}") as caught:
            match.play_out()
        assert (caught.value.record.turn, verify(caught.value.record).finding) == (2, VerifyStatus.AGREES)
        assert "A veteran takes its place" in match.notices[-1]
        match.play_out()
        assert match.over


def test_a_record_never_names_a_bots_file_and_a_veteran_goes_on_in_its_place(tmp_path):
    with Match(yard(), own_bot(tmp_path, "pass")) as match:
        record = from_data(as_data(match.record()))
    assert record.seats[0] == Seat("mine.py", "custom")
    with Match.resume(record) as match:
        assert match.seats[0].bot == "veteran"
        assert "mine.py" in match.notices[0]


def test_a_match_autosaves_each_turn_and_on_closing():
    with Match(yard(), HOTSEAT) as match:
        match.autosaving = True
        for turn in (2, 3):
            pass_until(match, turn)
            assert latest_save().label.turn == turn
        match.submit([])
        last = match.record()
    assert [load_record(save.path) for save in list_saves()[0]] == [last]


def test_a_match_saves_nothing_unasked():
    with Match(yard(), HOTSEAT) as match:
        pass_until(match, 2)
    assert list_saves() == ([], [])


def test_a_failed_autosave_is_a_notice_and_play_goes_on(data_folder):
    data_folder.write_text("a file where the folder should be")
    with Match(yard(), HOTSEAT) as match:
        match.autosaving = True
        pass_until(match, 2)
        assert match.notices[0].startswith("Could not save")
        assert match.waiting.turn == 2


def test_after_a_crash_in_the_rules_the_record_stops_at_the_last_prompt(monkeypatch):
    with Match(yard(), HOTSEAT) as match:
        pass_until(match, 2)
        before = match.record()

        def crash(orders):
            match.battle.answers.append(tuple(orders))
            match.battle.journal.append(next(entry for entry in before.journal if isinstance(entry.event, Changed)))
            yield
            raise RuntimeError("a fault of the game's own")

        monkeypatch.setattr(match.battle, "resolve", crash)
        match.submit([])
        with pytest.raises(RuntimeError):
            match.play_out()
        assert match.record() == before


def test_a_program_ends_though_it_never_closes_a_match_with_a_bots_process(tmp_path):
    (bot := tmp_path / "mine.py").write_text("def decide(view, prompt):\n    return []\n")
    code = f"""
import game
from game.match import Match, bot_seats, players
match = Match(game.load_map("saddle"), bot_seats([{str(bot)!r}, "random"]), host=players.OWN_PROCESS)
print(match.wait_for_bots())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "{}\n"
