"""Keyboard layouts and key bindings."""
