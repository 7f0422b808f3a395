from typing import get_args

import pygame
import pytest

from game.content.vocabulary import SpeciesLook
from game.ui.board.sprites.portraits import face


def pixels(*arguments):
    return pygame.image.tobytes(face(*arguments), "RGBA")


@pytest.mark.parametrize("look", get_args(SpeciesLook))
def test_each_species_has_many_faces_of_its_own(look):
    faces = {pixels(look, seed, 24) for seed in range(12)}
    assert len(faces) >= 8
    assert (pixels("human", 0, 24) in faces) == (look == "human")


def test_a_seed_gives_one_face_at_the_size_asked_for():
    assert face("vrusk", "Hazel", 37).size == (37, 37)
    assert pixels("vrusk", 7, 24) == pixels("vrusk", "7", 24) != pixels("vrusk", 7, 24, 1)


def test_an_unknown_look_is_drawn_as_a_human():
    assert pixels("squid", 3, 24) == pixels("human", 3, 24)
