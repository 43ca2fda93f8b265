"""The limits on the size of a file and the depth of a folder. docs/limits.md lists them all."""

from corefscore.errors import InputError

LARGEST_FILE = 2**30
"""In bytes, whether as saved or unpacked."""
DEEPEST_FOLDER = 100

_ALWAYS_UNPACKED = 2**24
_MOST_GROWTH = 200


def too_large(subject: str) -> InputError:
    return InputError(f"{subject} more than 1 GiB; split it into smaller files in a folder")


def check_unpacked_size(size: int, packed_size: int, source: str) -> None:
    """Refuses a small file that would fill the memory. Real corpora grow far less."""
    if size > LARGEST_FILE:
        raise too_large(f"{source}: unpacks to")
    if size > _ALWAYS_UNPACKED and size > _MOST_GROWTH * packed_size:
        raise InputError(
            f"{source}: unpacks to more than {_MOST_GROWTH} times its size; if that is as it "
            "should be, unpack it first"
        )


def too_deep(path: object) -> InputError:
    return InputError(f"{path}: folders are nested more than {DEEPEST_FOLDER} deep in here")
