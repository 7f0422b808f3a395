"""Candidate orders for the utility bot, one module for each kind of action. Every module here is loaded."""

from game.model.registry import load_modules

load_modules(__name__)
