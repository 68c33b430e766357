"""Full-text search. `terms` splits text, `matching` reads the index, and `services.indexing` writes it."""
