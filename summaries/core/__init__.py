"""Plain data and text rules shared by the site and the engine. No framework and no model is needed."""
