from game.ui.menus.squads.squad_builder import SquadBuilderScene
from game.ui.menus.squads.squad_draft import SquadDraft


def test_a_unit_takes_a_role_and_talents_at_their_prices(driver):
    catalogue, saved = driver.app.library.catalogue, []
    draft = SquadDraft(catalogue, None, False)
    driver.open(SquadBuilderScene(driver.app, draft, saved.append))
    plain = draft.points
    driver.click("Role and talents", "role", "Take")
    assert (draft.unit.kind, draft.unit.talents) == ("gunner", ("heads-down",))
    assert draft.points == plain + catalogue.talents["heads-down"].points
    driver.assert_tidy_everywhere()
    driver.click("Done", "Save squad")
    assert saved[0].units[0].talents == ("heads-down",)
    draft.set_kind("leader")
    assert draft.unit.talents == ("heads-down",)
    draft.set_kind("burner")
    assert not draft.unit.talents and not draft.can_toggle("flame-strip")
