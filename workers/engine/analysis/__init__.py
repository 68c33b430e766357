"""Keywords, topics and headlines."""
