"""Every roll of whole battles against its preview: `pytest tests/benchmarks/test_true_odds.py -s`."""

from tests.odds_audit import MAPS, audit, report


def test_each_roll_is_the_one_shown_or_was_announced():
    found = audit(len(MAPS))
    report(found)
    assert found.faults == []
    assert {kind for _, kind, _ in found.counts} == {"shot", "blow", "throw", "ram"}
