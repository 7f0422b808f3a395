from game.tactics.actions.whistle import Whistle

from game.ui.play.tools.base import OrderTool, Priority


class WhistleTool(OrderTool[Whistle]):
    name, label, kinds, standing = "whistle", "Whistle", (Whistle,), Priority.RARE
    tip, hint = "Call towards a square.", "Click a square"

    def candidates(self):
        return self.enemy_squares()

    def propose(self, square):
        return self.with_action(Whistle(square))

    @staticmethod
    def words(view, part):
        return "Whistle"
