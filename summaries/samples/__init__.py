"""A made-up news report, so that a new user can see a result in one click."""

from pathlib import Path

SAMPLE = Path(__file__).with_name("flood-meadows.md")
