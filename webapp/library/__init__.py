"""The bundled and uploaded texts and lists, their meanings, and the cache of their indexes."""
