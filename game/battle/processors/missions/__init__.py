"""Processors of a mission's triggers, captives and scores."""
