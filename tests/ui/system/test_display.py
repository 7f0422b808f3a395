import pytest

from game.ui.system.display import window_sizes


@pytest.mark.parametrize(
    ("wanted", "desktop", "size", "smallest"),
    [
        ((1280, 720), (1920, 1080), (1280, 720), (1024, 600)),
        ((1280, 720), (1280, 720), (1264, 600), (1024, 600)),
        ((1280, 720), (1093, 614), (1077, 494), (1024, 494)),  # 1366 × 768 at 125%.
        ((300, 200), (1920, 1080), (1024, 600), (1024, 600)),
    ],
)
def test_the_window_leaves_room_for_the_title_bar_and_the_taskbar(wanted, desktop, size, smallest):
    assert window_sizes(wanted, desktop) == (size, smallest)
