"""The battlefield on screen: camera, terrain, figures, overlays and animation."""
