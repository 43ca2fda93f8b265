"""Read CoNLL-2011/2012: a token a line, with the chains as brackets in the last column."""

import re
from collections.abc import Sequence

import numpy as np

from corefscore.errors import InputError
from corefscore.formats.conll.blocks import has_marker
from corefscore.formats.conll.brackets import Paired, pair_brackets
from corefscore.formats.conll.rows import Rows, rows_of
from corefscore.formats.faults import unreadable
from corefscore.model.conventions import Conventions
from corefscore.model.document import Corpus, Document, Text
from corefscore.model.format_names import LAYOUT_FLAG
from corefscore.model.mentions import DEEPEST_NESTING, Mentions
from corefscore.model.notices import Notice
from corefscore.support.arrays import where
from corefscore.support.messages import Place, counted, quote

_PART = re.compile(r";\s*(?:part\s+([0-9]{1,9}))?\Z")
_ROW_WITH_BRACKET = re.compile(rb"[ \t|)](?:\([^()|*\s]+\)?|[^()|*\s]*[0-9]\))[ \t]*\n")
_SAMPLE_BYTES = 2**13
_FEWEST_WORDS_OF_PROSE = 6
_ODD_ID = re.compile(r"\D|\D.*\D|\d+(?:\+\d+)+")


def recognise(data: bytes) -> bool:
    if has_marker(data):
        return True
    return bool(_ROW_WITH_BRACKET.search(data)) and not _is_running_text(data[:_SAMPLE_BYTES])


def _is_running_text(sample: bytes) -> bool:
    """Whether it is mostly prose, whose lines may well end in a word in brackets."""
    prose = [line for line in sample.split(b"\n") if _is_prose(line)]
    return sum(map(len, prose)) > len(sample) / 2


def _is_prose(line: bytes) -> bool:
    """Whether it has many words, and no tab, token number, placeholder or cell as a row has."""
    words = line.split()
    if len(words) < _FEWEST_WORDS_OF_PROSE or b"\t" in line or line.startswith(b"#"):
        return False
    if any(word.isdigit() for word in words[:3]) or words[-1] in (b"-", b"_", b"*"):
        return False
    return not _ROW_WITH_BRACKET.search(line + b"\n")


def read(data: bytes, source: str, conventions: Conventions) -> Corpus:
    warnings: list[Notice] = []
    blocks = list(rows_of(data, every_line_is_a_token=_follows_perl(conventions)))
    if any(rows.has_inner_brackets for rows in blocks):
        from corefscore.formats.conll.spare_columns import with_the_right_column

        blocks = with_the_right_column(data, blocks, source, conventions, warnings)
    return corpus_of(data, blocks, source, conventions, warnings)


def corpus_of(
    data: bytes,
    blocks: Sequence[Rows],
    source: str,
    conventions: Conventions,
    warnings: list[Notice],
) -> Corpus:
    """The documents of these blocks, with these warnings and their own."""
    documents = []
    pairings = pair_brackets([rows.cells for rows in blocks])
    for number, (rows, paired) in enumerate(zip(blocks, pairings, strict=True)):
        if rows.block.header is None:
            warnings += _check_between_documents(data, rows, source, conventions)
        elif _has_its_header_twice(blocks, number) and not _follows_perl(conventions):
            text = 'this "#begin document" line is there twice, and counts once'
            warnings.append(Notice("repeated-lines", Place(source, rows.first_line), text))
        else:
            try:
                documents.append(_document(data, rows, paired, source, conventions, warnings))
            except InputError as error:
                name, part = _name_and_part(rows.block.header)
                documents.append(unreadable(error, source, _line_of(rows), name, part))
    return Corpus(source, documents, warnings)


def _follows_perl(conventions: Conventions) -> bool:
    return conventions.own_format == "conll"


def _has_its_header_twice(blocks: Sequence[Rows], number: int) -> bool:
    rows = blocks[number]
    if len(rows.lines) or not rows.block.lacks_end or number + 1 == len(blocks):
        return False
    return rows.block.header == blocks[number + 1].block.header


def _line_of(rows: Rows) -> int:
    return rows.first_line - 1 if rows.block.is_marked else 1


def _check_between_documents(
    data: bytes, rows: Rows, source: str, conventions: Conventions
) -> list[Notice]:
    """Returns warnings. A title or a comment may stand there, but no mention may be lost."""
    lines = data[rows.block.start : rows.block.stop].splitlines(keepends=True)
    for line, row in enumerate(lines, rows.first_line):
        looks_like_token = b"\t" in row or any(field.isdigit() for field in row.split()[:3])
        if looks_like_token and not row.startswith(b"#") and _ROW_WITH_BRACKET.search(row):
            place, fault = Place(source, line), "this token is outside any document"
            if not _follows_perl(conventions):
                raise InputError(f'{place}: {fault}; put a "#begin document" line above it')
            return [
                Notice("unread-lines", place, f"{fault}; it is left out, as by the Perl scorer")
            ]
    return []


def _document(
    data: bytes,
    rows: Rows,
    paired: Paired,
    source: str,
    conventions: Conventions,
    warnings: list[Notice],
) -> Document:
    block = rows.block
    warnings += _check_rows(rows, source, conventions)
    if paired.has_faults:
        paired = _without_stray_marks(rows, paired, source, conventions, warnings)
    if paired.has_faults and _follows_perl(conventions):
        rows, paired = _from_perls_fields(data, rows, paired, source, warnings)
    drop_unclosed = (
        conventions.drop_unclosed_mentions and block.stop == len(data) and block.lacks_end
    )
    warnings += _check_brackets(paired, source, drop_unclosed=drop_unclosed)
    _check_nesting(paired.mentions, len(rows.lines), Place(source, _line_of(rows)))
    if conventions.ignore_odd_chain_ids:
        paired = _without_odd_ids(paired, source, warnings)
    if _follows_perl(conventions):
        from corefscore.formats.conll.perl_misreadings import misreadings

        for code, line, reason in misreadings(data, rows, paired):
            warnings.append(conventions.would_differ(code, Place(source, int(line)), reason))
    if paired.chain_ids and not "".join(paired.chain_ids).isdigit():
        paired = _with_labels_read(paired, rows, source, warnings)
    if not (block.is_marked or conventions.scorer):
        text = 'there is no "#begin document" line, so the file is read as one document'
        warnings.append(Notice("no-begin-document", Place(source, 1), text))
    if block.lacks_end:
        text = 'this document has no "#end document" line; check that the file is not cut short'
        warnings.append(Notice("no-end-document", Place(source, _line_of(rows)), text))
    name, part = _name_and_part(block.header or "")
    return Document(
        name=name,
        source=source,
        line=_line_of(rows),
        mentions=paired.mentions,
        text=Text(rows.words, rows.sentence_starts, rows.lines, rows.read_syntax),
        part=part,
        header=block.header,
        chain_ids=paired.chain_ids,
    )


def _check_rows(rows: Rows, source: str, conventions: Conventions) -> list[Notice]:
    """Returns warnings."""
    warnings = []
    if rows.too_short:
        line, row = rows.too_short
        place, fault = (
            Place(source, line),
            f"this row has too few columns to hold a word: {quote(row)}",
        )
        if not _follows_perl(conventions):
            raise InputError(f"{place}: {fault}; complete it, or start it with #")
        text = f"{fault}; it counts as a token, as for the Perl scorer"
        warnings.append(Notice("irregular-rows", place, text))
    if count := len(rows.repeated_lines):
        text = "this row is a copy of the one above, and counts once"
        warnings.append(
            Notice("repeated-lines", Place(source, rows.repeated_lines[0]), text, count)
        )
    return warnings


def _without_stray_marks(
    rows: Rows, paired: Paired, source: str, conventions: Conventions, warnings: list[Notice]
) -> Paired:
    """A second reading of cells that have a flaw as they stand."""
    from corefscore.formats.conll.stray_marks import without_stray_marks

    cells, changed = without_stray_marks(rows.cells, as_perl=_follows_perl(conventions))
    if not changed:
        return paired
    line, cell = changed[0]
    text = f"the cell {quote(cell)} holds more than brackets with numbers; the rest is passed over"
    warnings.append(Notice("stray-marks", Place(source, line), text, len(changed)))
    return next(pair_brackets([cells]))


def _from_perls_fields(
    data: bytes, rows: Rows, paired: Paired, source: str, warnings: list[Notice]
) -> tuple[Rows, Paired]:
    """The block as the Perl scorer reads it, if its brackets then pair up; else as it was."""
    from corefscore.formats.conll.stray_marks import as_perl_finds_cells, without_stray_marks

    cells, _ = without_stray_marks(as_perl_finds_cells(data, rows), as_perl=True)
    perls = next(pair_brackets([cells]))
    if perls.has_faults or not len(perls.mentions):
        return rows, paired
    text = "brackets before the last column are read too, as by the Perl scorer"
    warnings.append(Notice("irregular-rows", Place(source, _line_of(rows)), text))
    return rows._replace(cells=cells), perls


def _with_labels_read(paired: Paired, rows: Rows, source: str, warnings: list[Notice]) -> Paired:
    from corefscore.formats.conll import labels

    if not labels.has_pieces(paired.chain_ids):
        return labels.with_entity_types(paired)
    if not labels.are_placed_as_pieces(paired, rows.sentence_starts):
        if labels.has_pieces_beside_their_chain(paired.chain_ids):
            text = (
                'ids such as "1" and "1a" are read as different chains, since the lettered spans '
                "do not lie as the pieces of one mention do"
            )
            warnings.append(Notice("guessed-layout", Place(source, paired.mentions.line[0]), text))
        return paired
    if not labels.has_pieces_beside_their_chain(paired.chain_ids):
        example = next(id_ for id_ in paired.chain_ids if not id_.isdigit())
        text = (
            f"the spans of an id such as {quote(example)} are read as the pieces of one mention, "
            "as in CRAFT; if they are a chain, give it a plain number"
        )
        warnings.append(Notice("guessed-layout", Place(source, paired.mentions.line[0]), text))
    return labels.with_pieces_joined(paired)


def _check_brackets(paired: Paired, source: str, *, drop_unclosed: bool) -> list[Notice]:
    """Returns warnings."""
    malformed = min(paired.malformed, default=None)
    if paired.unopened and not (malformed and malformed[0] <= paired.unopened[0][0]):
        line, chain = paired.unopened[0]
        raise InputError(
            f"{Place(source, line)}: {quote(chain + ')')} closes a mention that was never opened; "
            f"add {quote('(' + chain)} to its first token{_other_remedy(paired, line)}"
        )
    if malformed:
        raise InputError(
            f"{Place(source, malformed[0])}: the last column holds {quote(malformed[1])}, which is "
            'not coreference; expected brackets such as "(1", "1)" or "(1)|(2", or "-" for none; '
            f"if another column has the chains, name it with {LAYOUT_FLAG} chains=NUMBER"
        )
    warnings = []
    for line, cell in paired.crossing:
        text = (
            f"{quote(cell)} is read as the Perl scorer reads it, as a one-token mention inside a "
            "longer one; brackets cannot say that two mentions of one chain cross"
        )
        warnings.append(Notice("crossing-mentions", Place(source, line), text))
    if paired.unclosed:
        line, chain = min(paired.unclosed)
        place, fault = Place(source, line), f"{quote('(' + chain)} is never closed"
        if not drop_unclosed:
            raise InputError(
                f"{place}: {fault}; add {quote(chain + ')')} to the mention's last token"
            )
        count = len(paired.unclosed)
        text = f"{fault}; {counted(count, 'such mention')} left out"
        warnings.append(Notice("unclosed-mentions", place, text, count))
    return warnings


def _check_nesting(mentions: Mentions, length: int, here: Place) -> None:
    if len(mentions) > DEEPEST_NESTING:
        from corefscore.formats.positions import check_nesting

        check_nesting(int((mentions.end - mentions.start).sum()), length, here)


def _other_remedy(paired: Paired, line: int) -> str:
    """The end of the message on a closing at this line, which may just have the wrong id."""
    earlier = [flaw for flaw in paired.unclosed if flaw[0] <= line]
    if not earlier:
        return ""
    opened, chain = max(earlier)
    return f", or give it the id of {quote('(' + chain)} in line {opened}, which is never closed"


def _without_odd_ids(paired: Paired, source: str, warnings: list[Notice]) -> Paired:
    """The Perl scorer passes over these. Where no id is a number, it misreads the file."""
    ids, mentions = paired.chain_ids, paired.mentions
    if "".join(ids).isdecimal() or not any(map(str.isdigit, ids)):
        return paired
    is_odd = np.array([bool(_ODD_ID.fullmatch(id_)) for id_ in ids])[mentions.chain]
    if is_odd.any():
        first, count = is_odd.argmax(), int(is_odd.sum())
        text = (
            f"{counted(count, 'mention')} with an id such as {quote(ids[mentions.chain[first]])} "
            "left out, as by the Perl scorer; number the chains"
        )
        place = Place(source, int(mentions.line[first]))
        warnings.append(Notice("odd-chain-ids", place, text, count))
    return paired._replace(mentions=mentions.take(where(~is_odd)))


def _name_and_part(header: str) -> tuple[str, int]:
    name, part = header.strip(), 0
    if match := _PART.search(name):
        name, part = name[: match.start()].strip(), int(match[1] or 0)
    return name[1:-1] if name.startswith("(") and name.endswith(")") else name, part
