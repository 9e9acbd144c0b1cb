"""`natlog setup`."""

from natlog.cli.terminal import note


def command() -> None:
    """Get the parser now, so that later runs need no network."""
    from natlog.syntax import load_parser
    from natlog.syntax.resources import find_parser

    source = find_parser()
    parser = load_parser()
    parser.parse("The parser works.")
    note(f"The parser {parser.name} is ready ({'installed' if isinstance(source, str) else source}).")
