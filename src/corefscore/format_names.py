"""The names of the file formats, apart from their code so that `--help` needs no numpy."""

FILE_FORMATS = ("conll", "conllu", "jsonl")
