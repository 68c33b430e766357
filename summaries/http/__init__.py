"""Middleware and upload handling."""
