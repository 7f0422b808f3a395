"""A scene that shows a presentation and nothing else."""

from game.model.view import View
from game.ui.scene import Scene
from game.ui.spectator.presentation.presenter import Presenter
from game.ui.spectator.presentation.screen import PresentationScreen


class PresentationScene(Scene):
    keys = ("watch",)
    screen: PresentationScreen

    @property
    def presenter(self) -> Presenter:
        return self.screen.presenter

    @property
    def heard(self) -> View:
        return self.presenter.viewer.view

    @property
    def busy(self) -> bool:
        return self.changing or not self.presenter.viewer.animator.paused

    @property
    def changing(self) -> bool:
        return self.screen.changing
