"""Make a command's first memory cheap. The library leaves the allocator alone."""

import sys
from contextlib import suppress

_LARGEST_BLOCK_TO_KEEP = 2**25 - 2**16
"""Just under the most that glibc's malloc ever takes from its heap."""


def ask_for_large_pages() -> None:
    """Saves a twentieth of a usual run, which Linux would spend on mapping small pages.

    Once a large block is freed, malloc takes the next from its heap, and keeps it when it is
    freed in turn. numpy asks for large pages there, and all later arrays get them. Neither block
    is written to, so neither takes memory.
    """
    if sys.platform == "linux":
        import numpy as np

        with suppress(MemoryError):
            np.empty(_LARGEST_BLOCK_TO_KEEP, np.uint8)
            np.empty(_LARGEST_BLOCK_TO_KEEP - 2**16, np.uint8)
