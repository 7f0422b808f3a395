import pytest

from game import load_record


def test_a_house_rule_is_kept_in_the_record_which_verifies(enfilade, tmp_path):
    assert enfilade("simulate yard.toml --battles 1 --bots random,random --house Momentum --records out").code == 0
    (saved,) = (tmp_path / "out").iterdir()
    assert load_record(saved).scenario.field.house == ("momentum",)
    assert enfilade("replay --verify", saved).code == 0


@pytest.mark.parametrize("command", ["play", "demo", "simulate"])
def test_an_unknown_house_rule_is_refused(enfilade, command):
    run = enfilade(f"{command} yard.toml --house momentun")
    assert run.code == 2 and "--house" in run.err and "momentum" in run.err
