"""Resampling, which needs only the counts, and weight sweeps, which need only the overlap table."""
