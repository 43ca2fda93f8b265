"""Score German span groups, typed by the key's tags. It needs the `spacy` extra."""

import spacy
from spacy.tokens import Doc

from corefscore.integrations.spacy import score_docs

nlp = spacy.blank("de")
words = "Ada sah den Hund , und er mochte sie".split()
key = Doc(nlp.vocab, words, pos="PROPN VERB DET NOUN PUNCT CCONJ PRON VERB PRON".split())
key.spans["coref_clusters_1"] = [key[0:1], key[8:9]]
key.spans["coref_clusters_2"] = [key[2:4], key[6:7]]

response = nlp("Ada sah den Hund, und er mochte sie")
response.spans["coref_clusters_1"] = [response[0:1], response[8:9]]

result = score_docs(key, response, metrics=["muc", "lmuc"])
print(result)
for warning in result.warnings:
    print("warning:", warning)
