"""The words for a campaign's facts, which it holds as kinds, keys and ids."""
