"""Plain data shared by the site and the engine. Standard library only, apart from `rouge`."""
