"""What every page needs: its form, rendering, guards, errors and the visitor."""
