"""Give a key the tags that heads and types are found from: its own, translated, or a tagger's."""

from corefscore.model.document import Corpus
from corefscore.model.metrics import TYPES, needing
from corefscore.model.settings import Settings


def needs_tags(key: Corpus, response: Corpus, settings: Settings) -> bool:
    """Parsing a key's tags and trees takes time, so it is left out where nothing reads them."""
    if needing(TYPES, settings.metrics) or settings.always_type or settings.tagger is not None:
        return True
    if settings.match not in ("head", "partial"):
        return settings.match == "mina"
    conventions = settings.conventions
    is_official = conventions.are_binding_for([*key.documents, *response.documents])
    return not (is_official and conventions.first_word_is_default_head)


def with_tags(key: Corpus, settings: Settings) -> tuple[Corpus, dict[str, str]]:
    """The key, and the signature's fields that say where its tags are from."""
    from corefscore.language.tag_sets import with_known_tags

    signature = {}
    documents, signature["tags"], warnings = with_known_tags(key.documents, settings.tag_map)
    if settings.tagger is not None:
        from corefscore.language.tagging import tagged

        documents, signature["tagger"] = tagged(documents, settings.tagger)
    return key._replace(documents=documents, warnings=[*key.warnings, *warnings]), signature
