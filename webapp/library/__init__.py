"""The bundled and uploaded texts and dictionaries, and the indexes built from them."""
