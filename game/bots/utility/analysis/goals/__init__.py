"""Where a unit should go: the jobs in its goals, the places that they call for, and the way there."""
