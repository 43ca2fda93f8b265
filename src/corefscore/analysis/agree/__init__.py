"""Agreement among annotators, none of whom is taken to be right."""
