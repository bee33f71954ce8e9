"""Rating arithmetic: numbers in, numbers out."""
