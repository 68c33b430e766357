"""What the methods that need no training share. Nothing here holds a sentence-by-sentence matrix."""
