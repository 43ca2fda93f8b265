"""The responses' errors as the page has them, and which other responses are right in each."""

from collections.abc import Sequence

import numpy as np

from corefscore.analysis.explain.diagnosis import Diagnosis
from corefscore.analysis.explain.kinds import KEY_KINDS, RESPONSE_KINDS
from corefscore.analysis.report.column import ByUnit, Column, Json, as_records, ids_by_place
from corefscore.support.arrays import NONE, Bools, Ints, filled, indices, stable_order, tally, where

_MISSED_LINKS = (KEY_KINDS.part, KEY_KINDS.mention, KEY_KINDS.entity)


def columns_of(diagnoses: Sequence[Diagnosis]) -> list[Column]:
    """The key's column, and then each response's. A key mention's shared id is its row."""
    first = diagnoses[0].mentions
    key, key_count = first.matched.key, len(first.matched.key.mentions)
    responses = [each.mentions.matched.response for each in diagnoses]
    ids = [each.mentions.matched.key_row_of_response() for each in diagnoses]
    unmatched = [where(each == NONE) for each in ids]
    for its_ids, rows, own in zip(
        ids, unmatched, ids_by_place(responses, unmatched, key), strict=True
    ):
        its_ids[rows] = key_count + own

    is_typed = all(each.mentions.is_typed for each in diagnoses)
    columns = [Column(key, indices(key_count), first.type[:key_count] if is_typed else None)]
    for response, its_ids, each in zip(responses, ids, diagnoses, strict=True):
        types = each.mentions.response_type[_table_rows(each)]
        columns.append(Column(response, its_ids, types if is_typed else None))
    return columns


def _table_rows(diagnosis: Diagnosis) -> Ints:
    """For each row of the response, its row in the table of both sides' mentions."""
    present = where(diagnosis.mentions.in_response)
    return present[stable_order(diagnosis.mentions.response_row[present])]


def who_is_right(diagnoses: Sequence[Diagnosis], columns: Sequence[Column]) -> list[Bools]:
    """For each response, by error and by response: whether that one is right where this errs.

    It is if it has each of the error's mentions that the key has and none of the others, makes
    each link that the error misses, and makes none that the error wrongly makes.
    """
    id_count = 1 + max(int(column.shared_id.max(initial=0)) for column in columns)
    chains_by_id = []
    for column in columns[1:]:
        chains_by_id.append(filled(id_count))
        chains_by_id[-1][column.shared_id] = column.chain
    return [
        _right_in(diagnosis, column, chains_by_id)
        for diagnosis, column in zip(diagnoses, columns[1:], strict=True)
    ]


def _right_in(diagnosis: Diagnosis, column: Column, chains_by_id: Sequence[Ints]) -> Bools:
    mentions, errors = diagnosis.mentions, diagnosis.errors
    # The two ids differ for a wrong span: that of the response's words, and that of the key's.
    written_id = indices(len(mentions))
    written_id[_table_rows(diagnosis)] = column.shared_id
    true_id = np.where(mentions.in_key, indices(len(mentions)), written_id)

    error, mention = errors.members()
    host, kind = errors.host[error], errors.kind[error]
    must_have = mentions.in_key[mention]
    must_link, must_not_link = np.isin(kind, _MISSED_LINKS), kind == RESPONSE_KINDS.part
    mention_id, host_id, written_host_id = true_id[mention], true_id[host], written_id[host]

    is_right = np.empty((len(errors), len(chains_by_id)), dtype=bool)
    for other, chains in enumerate(chains_by_id):
        chain = chains[mention_id]
        has, links = chain != NONE, chain == chains[host_id]
        links_somehow = has & (links | (chain == chains[written_host_id]))
        is_wrong = (has != must_have) | (must_link & ~links) | (must_not_link & links_somehow)
        is_right[:, other] = tally(error[is_wrong], len(errors)) == 0
    return is_right


def errors_data(diagnosis: Diagnosis, key: Column, own: Column, is_right: Bools) -> list[Json]:
    """For each unit, its errors as columns. `mentions` has those of one error after another.

    A mention is named by its position: the response's as n, or else the key's as -1 - n.
    """
    mentions, errors = diagnosis.mentions, diagnosis.errors
    in_key, unit = filled(len(mentions)), filled(len(mentions))
    in_key[mentions.in_key], unit[mentions.in_key] = -1 - key.rows.number, key.side.unit
    reference, rows = in_key.copy(), _table_rows(diagnosis)
    reference[rows], unit[rows] = own.rows.number, own.side.unit

    is_span_error = errors.in_span[errors.host] == indices(len(errors))
    host = np.where(is_span_error, in_key[errors.host], reference[errors.host])
    error, mention = errors.members()
    by_error = ByUnit(unit[errors.host], key.side.unit_count)
    by_member = ByUnit(unit[mention], key.side.unit_count, error, mentions.rank[mention])
    return as_records(
        {
            "kind": by_error.split(errors.kind),
            "host": by_error.split(host),
            "size": by_error.split(tally(error, len(errors))),
            "mentions": by_member.split(reference[mention]),
            "right": ["".join(flags) for flags in by_error.split_list(_as_hex(is_right))],
        }
    )


def _as_hex(flags: Bools) -> list[str]:
    """Each row as bytes of eight flags, the first flag in the lowest bit."""
    return [row.tobytes().hex() for row in np.packbits(flags, axis=1, bitorder="little")]
