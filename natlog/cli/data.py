"""`natlog data`."""

from typing import Annotated

from typer import Argument

from natlog.cli.terminal import console, note
from natlog.texts import printable


def command(
    names: Annotated[
        list[str] | None, Argument(metavar="[CORPUS]...", help="A corpus (snli) or one split (snli:test) to download.")
    ] = None,
) -> None:
    """List the public corpora, or download one from its makers into NATLOG_DATA."""
    from natlog.corpora.catalogue import fetch, find_corpus

    if not names or names == ["list"]:
        return _list()
    names = names[1:] if names[0] in ("download", "get") and names[1:] else names
    for name, corpus in [(name, find_corpus(name.partition(":")[0])) for name in names]:
        note(f"{corpus.name} was made by {corpus.makers}. Licence: {corpus.licence}.")
        for path in fetch(name):
            print(printable(str(path)))


def _list() -> None:
    from rich.table import Table

    from natlog.corpora.catalogue import CORPORA, data_folder, find_file

    table = Table("Corpus", "Splits (* downloaded)", "Licence", "Made by", box=None, pad_edge=False)
    for corpus in CORPORA.values():
        splits = " ".join(split + "*" * bool(find_file(corpus, split)) for split in corpus.splits)
        table.add_row(corpus.name, splits, corpus.licence, corpus.makers)
    console().print(table)
    note(f"`natlog data snli` downloads into {data_folder()}; then `natlog evaluate snli:test` works.")
