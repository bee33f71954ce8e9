"""The tables made from a rated ladder, a module each."""
