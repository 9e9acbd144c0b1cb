"""The command line."""

from natlog.cli.app import main

__all__ = ["main"]
