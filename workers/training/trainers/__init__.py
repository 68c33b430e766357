"""One module for each subject of `train`, named after it."""
