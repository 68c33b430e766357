"""Fits every model that the engine runs. Nothing that summarizes imports it."""
