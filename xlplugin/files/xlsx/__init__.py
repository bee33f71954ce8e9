"""The inside of an .xlsx, for changing some of it and leaving the rest byte for byte."""
