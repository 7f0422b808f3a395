"""The hub: the campaign between battles, with its tabs, its calendar and its purse."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.ui import theme
from game.ui.campaign.armoury import ArmouryTab
from game.ui.campaign.contracts import ContractsTab
from game.ui.campaign.debrief import DebriefScene
from game.ui.campaign.enemies import EnemiesTab
from game.ui.campaign.history import HistoryTab
from game.ui.campaign.overview import BattleTab, EndingTab
from game.ui.campaign.roster import CompanyTab, MemorialTab, RecruitsTab
from game.ui.campaign.session import Session
from game.ui.campaign.ship import ShipTab
from game.ui.campaign.story import StoryScene
from game.ui.campaign.tab import Tab
from game.ui.campaign.text import setup_text
from game.ui.campaign.training import training_hint
from game.ui.campaign.widgets import draw_pips
from game.ui.menus.page import Page, PageButton
from game.ui.widgets.canvas import BODY, SMALL, Canvas
from game.ui.widgets.layout import columns, cut_left, cut_right, cut_top
from game.words import mark, tr

_TABS: dict[str, tuple[str, type[Tab]]] = {
    "contracts": (mark("Contracts"), ContractsTab),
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
        return ["contracts", "company", "armoury", "recruits", "ship", *_ALWAYS]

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
        elif company.pages_read < len(company.story):
            self.app.push(StoryScene(self.session))

    def commands(self) -> Sequence[PageButton]:
        return self._tabs[self.tab_name].commands()

    def hint(self) -> str:
        campaign = self.session.campaign
        training = training_hint(campaign) if self.tab_name == "contracts" else ""
        return training or self._tabs[self.tab_name].hint or setup_text(campaign)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        self.way_back = "Main menu" if self.tab_name == self.tab_names[0] else "Back"
        self._draw_status(canvas, Rect(body.left + 140, 0, body.width - 140, 46))
        strip = cut_top(body, 34)
        width = min(124, strip.width // len(self.tab_names) - 4)
        for name in self.tab_names:
            place, selected = cut_left(strip, width, 4), name == self.tab_name
            label, show = tr(_TABS[name][0]), partial(self.show_tab, name)
            canvas.button(place, label, show, look="plain" if selected else "quiet", name=name)
            if selected:
                canvas.box(Rect(place.left + 10, place.bottom - 3, place.width - 20, 3), theme.GOLD, radius=1)
        self._tabs[self.tab_name].draw(canvas, body)

    def _draw_status(self, canvas: Canvas, bar: Rect) -> None:
        campaign, company = self.session.campaign, self.session.company
        hope = cut_right(bar, 150, 20)
        canvas.tip(
            hope.copy(), f"The colony's hope: {company.hope}. Defeats wear it down, and at none the campaign is lost."
        )
        canvas.text("Hope", cut_left(hope, 40, 2).midleft, SMALL, theme.MUTED, anchor="midleft")
        colour = theme.health_colour(company.hope / max(1, campaign.settings.hope))
        draw_pips(canvas, hope.inflate(0, -36), company.hope, max(1, campaign.settings.hope), colour, 4)
        purse, day = cut_right(bar, 84, 0), cut_right(bar, 70, 12)
        canvas.text(f"{company.credits} cr", purse.midright, BODY, theme.GOLD, bold=True, anchor="midright")
        canvas.text(f"Day {company.day}", day.midright, BODY, anchor="midright")
        name, act = columns(bar, 2, 3)
        canvas.text(company.name, name.midleft, 18, bold=True, anchor="midleft", width=name.width)
        battles = campaign.act.contracts + 1
        canvas.tip(act.copy(), f"Battle {min(battles, company.step + 1)} of {battles} in this act.")
        words = f"Act {company.act + 1}: {campaign.act.title}"
        used = canvas.text(words, act.midleft, BODY, theme.MUTED, anchor="midleft", width=act.width - 90)
        steps = Rect(used.right + 12, act.centery - 3, 76, 7)
        draw_pips(canvas, steps, battles if company.ending else company.step, battles, theme.ACCENT)
