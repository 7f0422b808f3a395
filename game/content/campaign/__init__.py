"""The campaign's tables: their schema, and how mods change them."""
