"""Reading and summarizing. Knows nothing of Django or Celery."""
