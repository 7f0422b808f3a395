"""The words for what has happened in a battle, for its log and its recaps."""
