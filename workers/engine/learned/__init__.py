"""Models that `train` fits: the shared path here, and a package for each subject."""
