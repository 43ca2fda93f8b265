"""From a tally to an explanation, of the errors that the user asks for."""

import numpy as np

from corefscore.analysis.explain.diagnosis import Diagnosis
from corefscore.analysis.explain.documents import named_documents, of_documents
from corefscore.analysis.explain.kinds import NUMBER_OF_KIND
from corefscore.analysis.explain.listing import types_of
from corefscore.errors import InputError
from corefscore.model.mentions import MentionType
from corefscore.model.settings import Settings
from corefscore.results.explain import Explanation
from corefscore.scoring.signature import extended
from corefscore.scoring.summary import summarise
from corefscore.scoring.tally import WHOLE_CORPUS, Experiment, Run
from corefscore.support import progress
from corefscore.support.arrays import Bools, indices
from corefscore.support.messages import checksum


def explain_system(experiment: Experiment, settings: Settings) -> Explanation:
    """For an experiment with one response."""
    (system,) = experiment.systems
    is_named = None
    if settings.document:
        is_named = named_documents(system.tally, settings.document)
        narrowed = of_documents(system.tally, is_named)
        system = system._replace(runs=[Run(system.name, {WHOLE_CORPUS: narrowed})])
        experiment = experiment._replace(systems=[system])
    result = summarise(experiment, settings)
    progress.at("sorting errors")
    diagnosis = Diagnosis(system.tally, list(result), settings)
    wanted = _wanted(diagnosis, settings, is_named)
    return Explanation(
        signature=extended(result.signature, _filters(settings)),
        systems=result.systems,
        key=result.key,
        errors=diagnosis.totals(wanted),
        corrected=diagnosis.corrected(),
        error_list=tuple(diagnosis.mistakes(wanted)),
        by_type=diagnosis.by_type(),
        top=settings.top,
        wrong_singleton_share=diagnosis.wrong_singleton_share(),
    )


def _filters(settings: Settings) -> dict[str, object]:
    """As fields of the signature."""
    fields: dict[str, object] = {
        "kind": "+".join(settings.kind),
        "mention-type": "+".join(settings.mention_type),
    }
    if settings.document:
        fields["documents"] = len(settings.document)
        fields["document-ids"] = checksum(repr(sorted(settings.document)))
    return fields


def _wanted(diagnosis: Diagnosis, settings: Settings, is_named: Bools | None) -> Bools:
    mentions, errors = diagnosis.mentions, diagnosis.errors
    keys = mentions.matched.key.documents
    wanted = diagnosis.everything.copy()
    if is_named is not None:
        error, mention = errors.members()
        wanted &= np.isin(indices(len(errors)), error[is_named[mentions.document[mention]]])
    if settings.kind:
        wanted &= np.isin(errors.kind, [NUMBER_OF_KIND[kind] for kind in settings.kind])
    if settings.mention_type:
        if not mentions.is_typed:
            raise InputError(f"{keys[0].source}: the key's mentions have no types to filter by")
        types = [MentionType[name] for name in settings.mention_type]
        wanted &= np.isin(types_of(mentions, errors), types)
    return wanted
