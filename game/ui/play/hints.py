"""The line under the action bar: what to do next, and the keys that help."""

from collections.abc import Callable

from game.language import proper, tr
from game.ui.play.selection import Selection


def order_hints(desk: Selection, key: Callable[[str], str], by_keys: bool) -> list[str]:
    """The most useful first. `key` gives the label of an action's key."""
    tool, hints = desk.tool, [_main_hint(desk, key)]
    if by_keys:
        hints += [
            tr("{key} clicks at the cursor", key=key("confirm")),
            tr("{key} next target", key=key("next-target")),
            tr("{key} tooltips", key=key("next-tip")),
        ]
    if tool and tool.pin_hint:
        hints.append(tr(tool.pin_hint, key=key("pin") if by_keys else tr("{key}-click", key=key("pinning"))))
    cancel = tr("Esc cancels") if by_keys else tr("Right-click cancels")
    hints.append(cancel if desk.armed else tr("Right-click a figure for its card"))
    return [*hints, tr("Hold {key} for enemy fields of fire", key=key("fields-of-fire"))]


def _main_hint(desk: Selection, key: Callable[[str], str]) -> str:
    tool, (action, effect) = desk.tool, desk.draft.entry.next_hint
    key_hint = tr(effect, key=key(action))
    if tool is None:
        return tr("{name} cannot move or fire now: {key_hint}", name=proper(desk.unit.sheet.name), key_hint=key_hint)
    if desk.armed or desk.unit.aboard or tool.about != "move":
        return tr("Press it again, or click the board, to use it") if tool.confirms else tool.hint
    if desk.draft.base_order(desk.selected).move and any(each.name == "fire" for each in desk.tools):
        return tr("Click an enemy to attack, or {key_hint}", key_hint=key_hint)
    return tr("Click a square to move, or an enemy to attack")
