"""The panels and banners of the battle screen."""
