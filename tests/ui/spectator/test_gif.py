from PIL import Image, ImageChops

from game.ui.spectator import gif
from tests.ui.spectator.matches import bot_match


def test_a_gif_shows_the_battle_to_its_end_in_a_small_looping_file(tmp_path, monkeypatch):
    monkeypatch.setattr(gif, "_MAX_FRAMES", 30)
    with bot_match() as match:
        gif.write_gif(match, tmp_path / "bot_match.gif")
        assert match.over
    assert (tmp_path / "bot_match.gif").stat().st_size < gif.MAX_GIF_BYTES
    with Image.open(tmp_path / "bot_match.gif") as film:
        first = film.convert("RGB")
        assert (film.width, film.info["loop"]) == (gif.SIZE[0], 0)
        assert 15 < film.n_frames < 90
        film.seek(film.n_frames - 1)
        assert ImageChops.difference(first, film.convert("RGB")).getbbox()
