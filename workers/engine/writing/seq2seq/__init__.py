"""The loop's second stage for a sequence-to-sequence model, and for Chinese compression."""
