"""The base of the hub's tabs."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.campaign.state import Campaign, Company
from game.language import tr
from game.ui.campaign.session import Session
from game.ui.campaign.words.labels import credits_text
from game.ui.menus.page import PageButton
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Callback


class Tab:
    hint = ""
    chosen = 0
    """The selected row of its list."""

    def __init__(self, session: Session, show_tab: Callable[[str], object]) -> None:
        self.session, self.app, self.show_tab = session, session.app, show_tab

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def company(self) -> Company:
        return self.session.company

    def advice(self) -> str:
        return tr(self.hint)

    def commands(self) -> Sequence[PageButton]:
        return ()

    def draw(self, canvas: Canvas, body: Rect) -> None:
        raise NotImplementedError

    def choose(self, index: int) -> None:
        self.chosen = index

    def purchase(self, label: str, price: int, action: Callback, done: str = "", tip: str = "") -> PageButton:
        """A button with its price, greyed while the company is short of it."""
        label = tr("{action}: {price}", action=label, price=credits_text(price))
        if (short := price - self.company.credits) > 0:
            return PageButton(label, None, tip=tr("The company is {price} short.", price=credits_text(short)))
        return PageButton(label, lambda: self.session.change(action, done), tip=tip)
