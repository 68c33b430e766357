"""The small trained networks, as they run. `training` fits them."""
