"""The screens that open over a battle: briefing, handover and pause."""
