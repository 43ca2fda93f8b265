"""The optional libraries: a test skips without its own, unless the run is there to test them."""

import importlib
import importlib.util
import os

import pytest


def library(name):
    if importlib.util.find_spec(name) is None and not os.environ.get("COREFSCORE_TEST_EXTRAS"):
        pytest.skip(f"needs {name}; `.ci/run integrations` installs it", allow_module_level=True)
    return importlib.import_module(name)
