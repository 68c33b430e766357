"""Small helpers that know nothing of documents."""
