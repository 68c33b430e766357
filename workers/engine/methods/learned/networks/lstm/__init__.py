"""A pointer-generator that writes titles. It ships without weights."""
