"""Layout by cutting rectangles. Each `cut` takes a strip off one, and leaves it that much smaller."""

from pygame import Rect

GAP = 8


def cut_top(rect: Rect, height: int, gap: int = GAP) -> Rect:
    strip = Rect(rect.left, rect.top, rect.width, height)
    rect.update(rect.left, strip.bottom + gap, rect.width, rect.height - height - gap)
    return strip


def cut_bottom(rect: Rect, height: int, gap: int = GAP) -> Rect:
    strip = Rect(rect.left, rect.bottom - height, rect.width, height)
    rect.height -= height + gap
    return strip


def cut_left(rect: Rect, width: int, gap: int = GAP) -> Rect:
    strip = Rect(rect.left, rect.top, width, rect.height)
    rect.update(strip.right + gap, rect.top, rect.width - width - gap, rect.height)
    return strip


def cut_right(rect: Rect, width: int, gap: int = GAP) -> Rect:
    strip = Rect(rect.right - width, rect.top, width, rect.height)
    rect.width -= width + gap
    return strip


def columns(rect: Rect, *shares: float, gap: int = GAP) -> list[Rect]:
    """Side by side, with widths in these proportions."""
    rest, room = rect.copy(), rect.width - gap * (len(shares) - 1)
    return [*(cut_left(rest, int(room * share / sum(shares)), gap) for share in shares[:-1]), rest]


def centred(within: Rect, width: int, height: int) -> Rect:
    return Rect(0, 0, min(width, within.width), min(height, within.height)).move_to(center=within.center)
