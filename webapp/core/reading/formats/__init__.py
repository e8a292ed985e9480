"""One reader a format. Each makes Documents, and imports its library only when it is used."""
