"""The spreadsheet programs that the functions run in."""
