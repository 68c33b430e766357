"""The loop with a chat model, which drafts the whole summary and then repairs and adds to it."""
