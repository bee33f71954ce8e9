"""A ladder: settings and a match log in, ratings and tables out."""
