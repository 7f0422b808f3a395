"""Every screen that is not the battlefield."""
