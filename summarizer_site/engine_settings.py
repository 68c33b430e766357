"""Settings for the commands that need no data folder, database or broker."""

INSTALLED_APPS = ["workers"]
USE_I18N = False
