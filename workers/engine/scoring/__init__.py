"""Fitted estimates of which sentences matter and which words a summary should hold."""
