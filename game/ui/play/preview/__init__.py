"""Previews: what the side panel and the board say about an order, a figure or a square."""
