"""The version of natlog."""

VERSION = "0.1.0"
