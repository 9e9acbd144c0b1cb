"""Text to parsed sentences."""

from natlog.syntax.parser import Parser, load_parser
from natlog.syntax.sentence import Sentence, Token

__all__ = ["Parser", "Sentence", "Token", "load_parser"]
