"""Who sits where: solo, hotseat, demo and batch runs."""
