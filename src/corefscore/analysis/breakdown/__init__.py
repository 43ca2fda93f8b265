"""How anaphors fare, by distance, type, pronoun, entity and so on."""
