"""The ground of a generated map: its plot, its blocks, and the ways between them."""
