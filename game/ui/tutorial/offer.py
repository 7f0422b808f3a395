"""Offers a rulebook's lesson, once, before the first battle that is played under it."""

from collections.abc import Callable

from game.language import term, tr, trn
from game.match import Match
from game.ui.dialog import Dialog, DialogButton
from game.ui.scene import SceneManager
from game.ui.tutorial.lessons import lessons
from game.ui.tutorial.scene import LessonScene


class _Offer(Dialog):
    def back(self) -> None:
        """Escape goes on to the battle, which nothing else holds."""
        self._give(self.answers[0])


def offer_lesson(app: SceneManager, match: Match, play: Callable[[], object]) -> bool:
    """False if there is nothing to offer. Otherwise `play` is called after a refusal, or after the lesson."""
    rules, settings = match.battle.rules, app.settings
    lesson = next((lesson for lesson in lessons() if lesson.rulebook == rules), None)
    if lesson is None or match.battle.answers or rules in settings.offered or lesson.name in settings.lessons:
        return False
    app.change_settings(offered=(*settings.offered, rules))
    words = (
        tr(lesson.summary)
        + " "
        + trn(
            "A lesson of {count} step shows how, and then your battle begins.",
            "A lesson of {count} steps shows how, and then your battle begins.",
            len(lesson.exercises),
        )
    )
    take = DialogButton(tr("Take the lesson"), lambda: app.switch(LessonScene(app, lesson, then=play)), "primary")
    app.push(
        _Offer(
            app,
            tr("New to the {rules} rulebook?", rules=term(rules)),
            words,
            [DialogButton(tr("Just play"), play), take],
        )
    )
    return True
