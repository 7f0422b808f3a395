"""The hub: the campaign between battles, with its tabs, its calendar and its purse."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.language import mark, tr
from game.ui import theme
from game.ui.campaign.debrief import DebriefScene
from game.ui.campaign.event import EventScene
from game.ui.campaign.session import Session
from game.ui.campaign.story import StoryScene, next_page
from game.ui.campaign.tabs.armoury import ArmouryTab
from game.ui.campaign.tabs.briefing import BriefingTab
from game.ui.campaign.tabs.enemies import EnemiesTab
from game.ui.campaign.tabs.history import HistoryTab
from game.ui.campaign.tabs.moon import MoonTab
from game.ui.campaign.tabs.overview import BattleTab, EndingTab
from game.ui.campaign.tabs.roster import CompanyTab, MemorialTab, RecruitsTab
from game.ui.campaign.tabs.ship import ShipTab
from game.ui.campaign.tabs.tab import Tab
from game.ui.campaign.training import training_hint
from game.ui.campaign.widgets import draw_pips, draw_purse
from game.ui.campaign.words.labels import act_title, setup_text
from game.ui.menus.page import Page, PageButton
from game.ui.widgets.canvas import BODY, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top

_TABS: dict[str, tuple[str, type[Tab]]] = {
    "moon": (mark("Moon"), MoonTab),
    "briefing": (mark("Briefing"), BriefingTab),
    "company": (mark("Company"), CompanyTab),
    "armoury": (mark("Armoury"), ArmouryTab),
    "recruits": (mark("Recruits"), RecruitsTab),
    "ship": (mark("Ship"), ShipTab),
    "enemies": (mark("Enemies"), EnemiesTab),
    "history": (mark("History"), HistoryTab),
    "memorial": (mark("Memorial"), MemorialTab),
    "battle": (mark("Battle"), BattleTab),
    "ending": (mark("Ending"), EndingTab),
}
_ALWAYS = ("enemies", "history", "memorial")


class HubScene(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self.session = session
        self._tabs = {name: tab(session, self.show_tab) for name, (_, tab) in _TABS.items()}
        self._open = ""
        self.controls.focus = "primary" if session.company.battle else "offer 0"

    @property
    def tab_names(self) -> list[str]:
        company = self.session.company
        roster = ["company"] if company.roster else []
        if company.ending or company.battle:
            return ["ending" if company.ending else "battle", *roster, *_ALWAYS]
        return ["moon", "briefing", "company", "armoury", "recruits", "ship", *_ALWAYS]

    @property
    def tab_name(self) -> str:
        return self._open if self._open in self.tab_names else self.tab_names[0]

    @property
    def unsaved(self) -> str:
        return self.session.save_failure

    def retry_save(self) -> None:
        if self.session.save_failure:
            self.session.save()

    def show_tab(self, name: str) -> None:
        self._open = self.controls.focus = name

    def back(self) -> None:
        """Escape goes to the first tab, and from there to the main menu."""
        if self.tab_name != self.tab_names[0]:
            self.show_tab(self.tab_names[0])
            return
        self.session.save()
        self.app.before_leaving(self.app.home)

    def resume(self) -> None:
        self.update(0)

    def update(self, seconds: float) -> None:
        company = self.session.company
        if not company.debriefed:
            self.app.push(DebriefScene(self.session))
        elif next_page(company) is not None:
            self.app.push(StoryScene(self.session))
        elif company.event:
            self.app.push(EventScene(self.session))

    def commands(self) -> Sequence[PageButton]:
        return self._tabs[self.tab_name].commands()

    def hint(self) -> str:
        campaign = self.session.campaign
        training = training_hint(campaign) if self.tab_name in ("moon", "briefing") else ""
        return training or self._tabs[self.tab_name].advice() or setup_text(campaign)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        leaves = self.tab_name == self.tab_names[0] != "ending"  # The ending has a main button for that.
        self.way_back = mark("Main menu") if leaves else mark("Back")
        self._draw_status(canvas, Rect(body.left + 140, 0, body.width - 140, 46))
        strip = cut_top(body, 34)
        width = min(124, strip.width // len(self.tab_names) - 4)
        for name in self.tab_names:
            place, selected = cut_left(strip, width, 4), name == self.tab_name
            label, show = tr(_TABS[name][0]), partial(self.show_tab, name)
            canvas.button(place, label, show, look="plain" if selected else "quiet", name=name)
            if selected:
                canvas.box(Rect(place.left + 10, place.bottom - 3, place.width - 20, 3), theme.GOLD, radius=1)
        canvas.toast_area = body.inflate(0, -16)
        self._tabs[self.tab_name].draw(canvas, body)

    def _draw_status(self, canvas: Canvas, bar: Rect) -> None:
        campaign, company = self.session.campaign, self.session.company
        draw_purse(canvas, bar, campaign)
        day = canvas.text(tr("Day {day}", day=company.day), bar.move(-8, 0).midright, BODY, anchor="midright")
        cut_right(bar, day.width, 24)
        name, act = columns(bar, 2, 3)
        canvas.text(company.shown_name, name.midleft, 18, bold=True, anchor="midleft", width=name.width)
        battles = campaign.act.contracts + 1
        tip = tr(
            "Battle {number} of {count} in this act. The last is a showdown.",
            number=min(battles, company.step + 1),
            count=battles,
        )
        canvas.tip(act.copy(), tip)
        words = act_title(campaign, list(campaign.tables.acts)[company.act])
        used = canvas.text(words, act.midleft, BODY, theme.MUTED, anchor="midleft", width=act.width - 90)
        steps = Rect(used.right + 12, act.centery - 3, 76, 7)
        draw_pips(canvas, steps, company.step + bool(company.ending), battles, theme.ACCENT)
