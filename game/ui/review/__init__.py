"""Looking back at a battle in progress: the wide log, and rewatching a turn."""
