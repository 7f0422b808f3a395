"""A way from the main menu to every scene. Each takes the driver, and is filed under the scene's class name."""

from functools import partial
from unittest.mock import patch

from game import load_map
from game.campaign.state import Page
from game.content.io.paths import data_folder
from game.editor.files import MapFile
from game.match import Match, Seat, bot_seats, load_script
from game.match.batch.programmes import LiveProgramme
from game.match.batch.tournament import schedule_tournament
from game.match.tally import Row
from game.records import save_named
from game.ui import launch
from game.ui.campaign.debrief import CampaignReport
from game.ui.campaign.event import EventScene
from game.ui.campaign.menu import CampaignsScene, FoundingScene
from game.ui.editor.scene import EditorScene
from game.ui.main_menu import SCREENS as MENU
from game.ui.menus.in_battle.handover import CurtainScene
from game.ui.menus.in_battle.pause import SaveAsScene
from game.ui.menus.results.report import ReportScene
from game.ui.menus.skirmish.setup import SetupScene
from game.ui.menus.squads.squad_list import SquadsScene
from game.ui.play.together import TogetherScene
from game.ui.spectator.demo import DemoScene
from game.ui.spectator.standings import StandingsScene
from game.ui.spectator.tournament import TournamentScene
from game.ui.tutorial.lessons import lessons
from game.ui.tutorial.scene import LessonScene
from tests.campaign.helpers import founded, offer
from tests.editor.test_document import YARD
from tests.ui.campaign import helpers as campaign
from tests.ui.play.helpers import Unsaved, open_battle, scenario, show, wait


def then(first, *labels):
    """Goes on from a screen by clicking."""
    return lambda driver: (first(driver), driver.step(), driver.click(*labels))


def keyed(first, action):
    return lambda driver: (first(driver), driver.act(action))


def opened(kind, *given):
    return lambda driver: driver.open(kind(driver.app, *given))


def main_menu(driver):
    pass


def skirmish(seats=("You", "Foe"), **options):
    return Match(scenario(), [Seat(name, "recruit") if name == "Foe" else Seat(name) for name in seats], **options)


def finished():
    with Match(scenario(), bot_seats(["recruit"] * 2), "column", 1) as match:
        match.play_out()
        return match.record()


def second_turn(driver):
    open_battle(driver)
    driver.act("commit")
    wait(driver)


def battle_over(driver):
    scene = open_battle(driver)
    scene.match.concede(0)
    driver.until(lambda: scene.table.over)


def lent_seat(driver):
    scene = open_battle(driver)
    scene.match.lend(0, "recruit")
    driver.step(2)


def handover(driver):
    scene = show(driver, skirmish(("Ann", "Bob"), seed=1))
    driver.until(lambda: scene.table.called is not None and not scene.busy)


def together(driver):
    match = skirmish(("Ann", "Bob"), seed=1)
    match.session = match.session.changed(watch_together=True)
    scene = show(driver, match)
    for _ in match.seats:
        driver.until(lambda: scene.table.called is not None and not scene.busy)
        driver.act("commit")
        wait(driver)
        driver.act("commit")
    driver.until(lambda: isinstance(driver.scene, TogetherScene) and not driver.scene.busy)


def briefing(driver):
    seats = [Seat("You"), *bot_seats(["recruit"])]
    driver.app.switch(Unsaved(driver.app, Match(load_map("the-pumphouse"), seats, "column", 1, deploy=True)))
    driver.step()


def deployment(driver):
    then(briefing, "primary")(driver)
    driver.until(lambda: "deploy" in driver.scene.controls.drawn)


def curtain(driver):
    driver.open(CurtainScene(driver.app, 0, "Ann"))
    driver.settle()


def saves(driver):
    save_named(finished(), "Mine", True)
    driver.click("saves")


def save_as(driver):
    driver.open(SaveAsScene(driver.app, open_battle(driver).match))
    driver.type(str(driver.app.clock))  # A name that is taken would be asked about.


def mods(driver):
    (folder := data_folder() / "mods").mkdir(exist_ok=True)
    (folder / "fr.po").write_text('msgid "Language"\nmsgstr "Langue"\n')
    driver.click("mods")


def lesson(driver, place=0):
    driver.open(LessonScene(driver.app, lessons()[0])).coach.place = place
    driver.settle()


def lesson_offer(driver):
    driver.app.change_settings(offered=())
    driver.app.play(skirmish(rules="pool"))


def scripted_battle(driver):
    driver.app.play(load_script("opportunity-fire").match_for([Seat("You"), *bot_seats(["recruit"])], None, None))
    driver.until(lambda: driver.scene.ordering)


def unfinished_replay(driver, seats=("You", "Foe")):
    with skirmish(seats) as match:
        driver.app.replay(match.record())


def tournament(driver):
    programme = LiveProgramme(schedule_tournament(["recruit", "random"], ["crossroads"], 1, 9, None, 0, None))
    driver.open(TournamentScene(driver.app, programme))


def editor(driver):
    driver.open(EditorScene(driver.app, MapFile(YARD, "yard")))
    driver.settle()


def trial_report(driver):
    then(editor, "Test")(driver)
    driver.until(lambda: driver.scene.trial.battles)
    driver.click("Stop", "Report")


def hub(driver):
    campaign.show(driver, campaign.veterans())


def debrief(driver):
    campaign.show(driver, campaign.veterans(), unread=True)


def companies(driver):
    hub(driver)
    driver.app.home()
    driver.open(CampaignsScene(driver.app))
    driver.settle()


def event_outcome(driver):
    session = campaign.show(driver, played := campaign.veterans())
    key, event = next(iter(played.tables.events.items()))
    people = [person.id for person in played.company.roster[:2]]
    played.company.story.append(Page(kind="event", key=key, faction="the-coil", battle=1, people=people))
    driver.open(EventScene(session))
    driver.step(10, seconds=0.1)
    driver.click(f"choice {next(iter(event.choices))}")


def contract(driver):
    offer(played := founded(), size=2)
    campaign.show(driver, played)
    driver.click("briefing")


def commanded_battle(driver):
    then(contract, "Set out")(driver)
    while not getattr(driver.scene, "ordering", False):
        driver.press("return" if driver.scene.controls.main else "space")


def crash(driver):
    with patch("pygame.display.get_driver"), patch.object(driver.app, "run"):
        launch._report_crash(driver.app, KeyError())


hotseat_setup = opened(SetupScene, "hotseat")
squad_builder = then(opened(SquadsScene, "rangers"), "primary")

SCREENS = {
    **{scene: then(main_menu, name) for name, (_, _, scene) in MENU.items()},
    "MainMenu": main_menu,
    "SavesScene": saves,
    "ModsScene": mods,
    "Dialog": lambda driver: driver.press("escape"),
    "Dialog that warns of a loss": then(hub, "company", "Dismiss"),
    "_CrashDialog": crash,
    "RebindScene": then(main_menu, "options", "Change key"),
    "SetupScene": hotseat_setup,
    "TableOptionsScene": then(hotseat_setup, "Table…"),
    "HouseRulesScene": then(hotseat_setup, "house-rules"),
    "Picker": then(squad_builder, "species"),
    "SquadBuilderScene": squad_builder,
    "GearPicker": then(squad_builder, "Add gear"),
    "TalentPicker": then(squad_builder, "role_and_talents"),
    "BriefingScene": briefing,
    "DeploymentScene": deployment,
    "BattleScene": open_battle,
    "BattleScene where units take turns": partial(open_battle, rules="pool"),
    "BattleScene with the recap": keyed(second_turn, "recap"),
    "BattleScene with a bot in the seat": lent_seat,
    "BattleScene behind its curtain": handover,
    "BattleScene at the end": battle_over,
    "ActionMenu": keyed(open_battle, "more"),
    "CardScene": keyed(open_battle, "card"),
    "LogScene": keyed(second_turn, "log"),
    "RewatchScene": keyed(second_turn, "rewatch"),
    "PauseScene": then(open_battle, "menu"),
    "SaveAsScene": save_as,
    "CurtainScene": curtain,
    "TogetherScene": together,
    "ReportScene": lambda driver: driver.open(ReportScene(driver.app, finished())),
    "LessonsScene": then(main_menu, "tutorial"),
    "LessonScene": lesson,
    "LessonScene at its last step": lambda driver: lesson(driver, len(lessons()[0].exercises) - 1),
    "_Offer": lesson_offer,
    "ScriptedBattleScene": scripted_battle,
    "DemoScene": lambda driver: driver.open(DemoScene(driver.app, iter([load_script("opportunity-fire").match()]))),
    "ReplayScene": lambda driver: driver.app.replay(finished()),
    "HighlightsScene": lambda driver: driver.app.highlights(finished()),
    "FoggedReplayScene": unfinished_replay,
    "_BlankDialog": then(partial(unfinished_replay, seats=("Ann", "Bob")), "Lift fog"),
    "TournamentScene": tournament,
    "StandingsScene": opened(StandingsScene, [Row("recruit", 1, 0, 0, 0)], 1, 2, "Next"),
    "EditorScene": editor,
    "BlockPicker": then(editor, "Stamp…"),
    "TrialReportScene": trial_report,
    "CampaignsScene": companies,
    "FoundingScene": opened(FoundingScene),
    "StoryScene": lambda driver: campaign.show(driver, founded(), unread=True),
    "HubScene": hub,
    "DebriefScene": debrief,
    "CampaignReport": lambda driver: driver.open(CampaignReport(driver.app, finished())),
    "TrainingScene": then(debrief, "primary", "lesson 0"),
    "RenameScene": then(hub, "company", "Rename"),
    "EventScene": event_outcome,
    "CommandedBattle": commanded_battle,
    "UnwatchedBattle": then(contract, "Leave to the bot", "Just the result"),
    "WatchedBattle": then(contract, "Leave to the bot", "Watch"),
}
