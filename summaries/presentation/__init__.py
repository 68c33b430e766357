"""Turns rows and core data into what the templates show. Nothing here writes."""
