"""Adapters to other libraries. Each needs its extra, and nothing else in corefscore imports one."""
