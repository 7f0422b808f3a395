"""Batches: many battles without a window, shared out between processes."""
