"""The head word of a span, by a tree, by tags or by words."""
