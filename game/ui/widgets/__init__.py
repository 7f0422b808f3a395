"""The buttons, lists, fields and tooltips that all screens share. A scene draws them anew in each frame."""
