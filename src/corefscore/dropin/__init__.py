"""Commands that take an official scorer's arguments and print its output."""
