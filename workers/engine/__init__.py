"""Summarizes documents that have been read. Knows nothing of Django or Celery."""

import os

# NumPy's threads would spin for a tenth of a second after each product, on cores that the models want.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
