"""What is kept in the data folder: SQLite files, their migrations and their backups."""
