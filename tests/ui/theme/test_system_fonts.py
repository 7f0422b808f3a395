import pygame
import pytest

from game.ui import theme
from game.ui.theme import fonts, system_fonts

ARABIC_LIGATURE = "\ufefb"
"""Not in the Latin font, which is the one that the theme has for its block."""


@pytest.fixture
def install(monkeypatch):
    def forget():
        for cached in (system_fonts._fonts_of_block, fonts._family, theme.text_width, theme.render_text):
            cached.cache_clear()

    def install(*paths):
        monkeypatch.setattr(system_fonts, "installed_fonts", lambda: paths)
        forget()

    yield install
    forget()


def drawn(words):
    return pygame.image.tobytes(theme.render_text(words, 20), "RGBA")


def test_a_letter_that_the_shipped_font_lacks_comes_from_a_system_font(install, tmp_path):
    install()
    box, latin = drawn("\u0378"), drawn("é")
    assert drawn(ARABIC_LIGATURE) == box
    broken, arabic = tmp_path / "broken.ttf", tmp_path / "{odd} name.ttf"
    broken.write_text("no font")
    arabic.write_bytes((theme.FONTS / "NotoSansArabic-Regular.ttf").read_bytes())
    install(broken, tmp_path / "gone.ttf", arabic)
    assert drawn(ARABIC_LIGATURE) != box
    assert drawn("é") == latin
