"""Maps drawn in the Tiled editor, as .tmx or .tmj."""

from game.content.maps.tiled.tables import TERRAINS, read_tiled

__all__ = ["TERRAINS", "read_tiled"]
