"""Text on its way into a spreadsheet."""


def as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
