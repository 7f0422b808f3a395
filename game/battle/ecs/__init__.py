"""The entity store, and the scheduler that runs processors by ticks."""
