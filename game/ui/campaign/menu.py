"""The campaign menu: the saved companies, the founding of a new one, and the way back from a damaged file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.campaign.folder import list_campaigns
from game.campaign.founding import DEFAULT_DIFFICULTY, new_campaign
from game.campaign.storage import CampaignFile, delete_campaign, free_path
from game.campaign.tables import load_tables
from game.content.campaign.fields import MAX_TITLE_LENGTH
from game.content.errors import ContentError
from game.content.io.locks import InUse, Lock
from game.content.io.names import printable
from game.content.rulebooks import DEFAULT_RULEBOOK, RulebookName
from game.language import mark, proper, term_title, tr, trn
from game.ui import theme
from game.ui.campaign.battle import open_battle
from game.ui.campaign.hub import HubScene
from game.ui.campaign.landscape import draw_landscape
from game.ui.campaign.session import Session
from game.ui.campaign.tabs.overview import draw_overview
from game.ui.campaign.widgets import card, draw_heading
from game.ui.campaign.words.labels import progress_text
from game.ui.menus.config import MENU_CONFIG
from game.ui.menus.new_battle import random_seed, show_errors
from game.ui.menus.page import Page, PageButton, section
from game.ui.scene import SceneManager
from game.ui.widgets.canvas import SMALL, TITLE, Canvas
from game.ui.widgets.forms import choice, labelled, toggle
from game.ui.widgets.layout import columns, cut_left, cut_top
from game.ui.widgets.lists import ListItem, list_box, scroll_view, text_view
from game.ui.widgets.text_input import text_field

_IN_USE = mark("The campaign is in use")
_IRONMAN = {
    False: mark("You may go back to before the latest battle."),
    True: mark("Every order is saved as it is given, and there is no going back."),
}


def open_menu(app: SceneManager) -> None:
    """The saved companies, or the founding screen if there are none."""
    if list_campaigns():
        app.push(CampaignsScene(app))
    else:
        open_founding(app)


def open_founding(app: SceneManager, path: Path | None = None) -> None:
    with show_errors(app, tr("A campaign cannot start")):
        app.push(FoundingScene(app, path))


def open_campaign(app: SceneManager, path: Path) -> None:
    """Goes on with it. For a damaged file, it offers the last good save."""
    try:
        with Lock(path):
            _enter(app, CampaignFile.open(path))
    except InUse as error:
        app.tell(tr(_IN_USE), str(error))
    except ContentError as error:
        if good := CampaignFile.last_good(path):
            words = tr(
                "{fault}\n\nThe save before it is whole: {company} ({progress}). "
                "If you go on from there, a copy of the damaged file is kept.",
                fault=error,
                company=good.campaign.company.shown_name,
                progress=progress_text(good.campaign),
            )
            app.confirm(
                tr("The campaign cannot be opened"), words, tr("Use the last good save"), partial(_enter, app, good)
            )
        else:
            app.tell(tr("The campaign cannot be opened"), str(error))


def _enter(app: SceneManager, file: CampaignFile) -> None:
    try:
        app.locks.enter_context(Lock(file.path))
    except InUse as error:
        app.tell(tr(_IN_USE), str(error))
        return
    session = Session(app, file, HubScene)
    if session.company.battle:
        open_battle(session, "command")
    else:
        session.show_hub()


class CampaignsScene(Page):
    title = mark("Campaign")

    def __init__(self, app: SceneManager) -> None:
        super().__init__(app)
        self.controls.focus = "companies"
        self._read: dict[Path, CampaignFile | ContentError] = {}
        self.paths = list_campaigns()

    def _file(self, path: Path) -> CampaignFile | ContentError:
        if path not in self._read:
            try:
                self._read[path] = CampaignFile.open(path)
            except ContentError as error:
                self._read[path] = error
        return self._read[path]

    @property
    def busy(self) -> bool:
        return any(path not in self._read for path in self.paths)

    def update(self, seconds: float) -> None:
        """Reads one file a frame, since each may hold a dozen replays."""
        if unread := next((path for path in self.paths if path not in self._read), None):
            self._file(unread)

    def commands(self) -> Sequence[PageButton]:
        return [
            PageButton(tr("Delete"), self._ask_to_delete, "danger"),
            PageButton(tr("New campaign"), partial(open_founding, self.app)),
            PageButton(tr("Continue"), self._continue, "primary"),
        ]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        left, right = columns(body, 1, 2)
        file, rows = self._file(self.paths[self.chosen]), list(map(self._row, self.paths))
        list_box(canvas, section(canvas, left), "companies", rows, self.chosen, self._choose, self._continue)
        if isinstance(file, ContentError):
            text_view(canvas, section(canvas, right, tr("This file cannot be opened")), "faults", str(file))
        else:
            draw_overview(canvas, section(canvas, right), file.campaign)

    def _row(self, path: Path) -> ListItem:
        file = self._read.get(path)
        if isinstance(file, CampaignFile):
            return ListItem(
                file.campaign.company.shown_name, progress_text(file.campaign), tr(file.campaign.settings.title)
            )
        return ListItem(path.name, tr("Damaged") if file else tr("Reading…"))

    def _continue(self) -> None:
        open_campaign(self.app, self.paths[self.chosen])

    def _ask_to_delete(self) -> None:
        path = self.paths[self.chosen]
        words = tr("“{company}” will be gone for good, with its history and replays.", company=self._row(path).title)
        self.app.confirm(tr("Delete the campaign?"), words, tr("Delete"), partial(self._delete, path), danger=True)

    def _delete(self, path: Path) -> None:
        try:
            delete_campaign(path)
        except InUse as error:
            self.app.tell(tr(_IN_USE), str(error))
        except OSError as error:
            self.app.tell(tr("The campaign was not deleted"), f"{printable(str(path))}: {error.strerror}.")
        else:
            self.app.pop()
            open_menu(self.app)


class FoundingScene(Page):
    title = mark("New campaign")

    def __init__(self, app: SceneManager, path: Path | None = None) -> None:
        """Without a `path` the file goes in the data folder. Raises ContentError."""
        super().__init__(app)
        self.path, self.tables = path, load_tables(app.library)[0]
        self.name, self.ironman, self.founding = "", False, next(iter(self.tables.companies))
        self.rules: RulebookName = DEFAULT_RULEBOOK
        levels = self.tables.difficulties
        self.difficulty = DEFAULT_DIFFICULTY if DEFAULT_DIFFICULTY in levels else next(iter(levels))
        self.controls.focus = "primary"

    def commands(self) -> Sequence[PageButton]:
        return [PageButton(tr("Begin"), self._begin, "primary")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        room, tables = section(canvas, cut_left(body, 430)).inflate(-12, -8), self.tables
        draw_landscape(canvas, body)
        self._draw_companies(canvas, cut_left(body.inflate(-24, -24), 400))
        draw_heading(canvas, cut_top(room, 36, 2), tr(tables.story.title), theme.GOLD, TITLE)
        battles = sum(act.contracts + 1 for act in tables.acts.values())
        pitch = trn(
            "About {count} battle against three schemes. You cannot stop them all, and the dead stay dead.",
            "About {count} battles against three schemes. You cannot stop them all, and the dead stay dead.",
            battles,
        )
        canvas.paragraph(pitch, cut_top(room, 44, 14), 14)

        def row(label: str, note: str = "") -> Rect:
            place = labelled(canvas, cut_top(room, 34, 4), label, 0.26)
            lines = cut_top(room, 56 if note else 8, 0)
            canvas.paragraph(note, Rect(place.left, lines.top, place.width, lines.height), SMALL, theme.MUTED)
            return place

        def change(name: str) -> partial[None]:
            return partial(setattr, self, name)

        hint = proper(tables.companies[self.founding].company or tables.story.company)
        text_field(canvas, row(tr("Name")), "company", self.name, change("name"), longest=MAX_TITLE_LENGTH, hint=hint)
        place = row(tr("Rulebook"), tr(MENU_CONFIG.rulebooks[self.rules]))
        choice(
            canvas,
            place,
            "rulebook",
            {name: term_title(name) for name in MENU_CONFIG.rulebooks},
            self.rules,
            change("rules"),
        )
        titles = {name: tr(level.title) for name, level in tables.difficulties.items()}
        place = row(tr("Difficulty"), tr(tables.difficulties[self.difficulty].description))
        choice(canvas, place, "difficulty", titles, self.difficulty, change("difficulty"))
        toggle(canvas, row(tr("Ironman"), tr(_IRONMAN[self.ironman])), "ironman", self.ironman, change("ironman"))

    def _draw_companies(self, canvas: Canvas, room: Rect) -> None:
        companies = list(self.tables.companies.items())
        for index, row in scroll_view(canvas, room, "companies", [100] * len(companies)):
            (key, company), row.height = companies[index], 92
            choose = partial(setattr, self, "founding", key)
            card(canvas, row, tr(company.title), choose, key == self.founding, name=f"company {key}")
            inside = row.inflate(-28, -18)
            draw_heading(
                canvas, cut_top(inside, 26, 2), tr(company.title), theme.GOLD if key == self.founding else theme.TEXT
            )
            canvas.paragraph(tr(company.description), inside, 14, theme.MUTED)

    def _begin(self) -> None:
        with show_errors(self.app, tr("A campaign cannot start")):
            name = printable(self.name)[:MAX_TITLE_LENGTH]
            campaign = new_campaign(
                self.app.library, random_seed(), self.rules, self.difficulty, self.ironman, name, self.founding
            )
            _enter(self.app, CampaignFile(self.path or free_path(campaign.company.name), campaign))
