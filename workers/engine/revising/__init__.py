"""Changes a written summary as its reader asks, and leaves the rest of it as it was."""
