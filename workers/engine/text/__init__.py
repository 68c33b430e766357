"""Words, sentences and numbers, and the building of a document from a reader's draft."""
