"""Words: turns events, modifiers, goals and outcomes into sentences."""
