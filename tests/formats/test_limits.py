"""Files of no known format, and the limits."""

import gzip

import pytest
from helpers import conllu, jsonl

from corefscore import InputError, formats
from corefscore.support import limits


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\nJust some prose.\n", '2: this is not CoNLL.* "Just some prose."'),
        (b"\x89PNG\n\0\0\0\rIHDR", "2: this is binary data"),
        ("", "1: the file is empty"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_faults_have_file_line_and_cause(read, content, message):
    with pytest.raises(InputError, match=f"file:{message}"):
        read(content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.LARGEST_FILE + 1)
    with pytest.raises(InputError, match="more than 1 GiB"):
        formats.read(tmp_path / "huge")


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_FILE", 10_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read(gzip.compress(b" " * 10_001))


def test_nesting_is_limited(read):
    rows = ["1 a (e1"] * 1001 + ["1 a e1)"] * 1001
    with pytest.raises(InputError, match="more than 1,000 mentions are open"):
        read(conllu("\n".join(rows)))


def test_a_folder_that_links_to_itself(write):
    folder = write("folder/file", jsonl([])).parent
    (folder / "loop").symlink_to(folder)
    with pytest.raises(InputError, match="leads back"):
        formats.read(folder)
