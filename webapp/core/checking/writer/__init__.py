"""Read a random writer's passages, and judge them. Start at `faults.py`."""
