"""`python -m webapp` is `wordwalk`, for a computer where the command is not on the PATH."""

from webapp.cli import main

main()
