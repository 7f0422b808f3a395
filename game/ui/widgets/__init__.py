"""Immediate-mode widgets: buttons, lists, fields and tooltips. A scene draws them anew in each frame."""
