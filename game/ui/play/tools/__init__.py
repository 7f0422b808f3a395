"""One tool for each kind of order. Every tool with a `name` in this folder is found, and needs no key."""

from typing import Any

from game.language import tr
from game.language.names import mid_sentence
from game.model.orders import Action, Movement, Order
from game.model.registry import load_modules
from game.model.view import View
from game.ui.play.orders.draft import OrderDraft
from game.ui.play.preview.readout import Readout
from game.ui.play.preview.stealth import add_stealth
from game.ui.play.tools.base import OrderTool, order_parts
from game.ui.play.tools.drive import BrakeTool, DriveTool, LeaveTool
from game.ui.play.tools.explosives import LaunchTool, PlantTool, ThrowTool
from game.ui.play.tools.fire import AimTool, FireTool
from game.ui.play.tools.group import GroupMoveTool
from game.ui.play.tools.interact import HoldTool, InteractTool, ReloadTool
from game.ui.play.tools.melee import MeleeTool
from game.ui.play.tools.move import FaceTool, MoveTool, ProneTool, SpringTool
from game.ui.play.tools.music import PerformTool
from game.ui.play.tools.retreat import DuckTool, RetreatTool
from game.ui.play.tools.watch import CoverTool, WatchTool

_FIRST: tuple[type[OrderTool[Any]], ...] = (
    MoveTool, DriveTool, BrakeTool, FireTool, AimTool, CoverTool, WatchTool, ThrowTool, LaunchTool, PlantTool,
    GroupMoveTool,
    DuckTool, MeleeTool, SpringTool, PerformTool, ProneTool, FaceTool, ReloadTool, LeaveTool, InteractTool,
    HoldTool, RetreatTool,
)  # fmt: skip
_FOUND = (each for module in load_modules(__name__) for each in vars(module).values() if isinstance(each, type))
TOOLS = tuple(dict.fromkeys((*_FIRST, *(t for t in _FOUND if issubclass(t, OrderTool) and "name" in vars(t)))))
"""In the order of the action bar."""
_BY_KIND: dict[type, type[OrderTool[Any]]] = {kind: tool for tool in reversed(TOOLS) for kind in tool.kinds}


def tool_for(part: Movement | Action) -> type[OrderTool[Any]]:
    return _BY_KIND[type(part)]


def describe_order(view: View, order: Order, brief: bool = False) -> str:
    """Such as `Run, fire at Kesh`; or if `brief`, `Run, fire`."""
    parts: list[tuple[type[OrderTool[Any]], object]] = [(tool_for(part), part) for part in order_parts(order)]
    parts += [(RetreatTool, order.retreat)] if order.retreat else []
    first, *rest = [(tool.brief_words if brief else tool.words)(view, part) for tool, part in parts] or [
        tr("Hold fire")
    ]
    return ", ".join([first, *map(mid_sentence, rest)])


def order_readout(draft: OrderDraft, order: Order, part: Movement | Action | None) -> Readout:
    """The readout of one part of a legal order; with None, of its facing."""
    if part and part is order.retreat:
        readout = RetreatTool.appraise(draft, order, order.retreat)
    else:
        readout = tool_for(part).appraise(draft, order, part) if part else FaceTool.appraise(draft, order, None)
    add_stealth(readout, draft, order, part)
    return readout
