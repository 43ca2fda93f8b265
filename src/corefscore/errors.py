"""The exceptions that the library raises."""


class CorefscoreError(Exception):
    """The base of every error that corefscore raises on purpose."""


class InputError(CorefscoreError):
    """The input cannot be scored. The message reads `FILE:LINE: what is wrong, and what to do`."""


class UsageError(CorefscoreError, ValueError):
    """An option has a value that is not allowed."""


class MissingMetricError(CorefscoreError, KeyError):
    """A result was asked for a metric that it does not hold."""

    __str__ = Exception.__str__  # KeyError's would put the sentence in quotes
