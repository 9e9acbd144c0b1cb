"""The findings of a check as HTML: the claims beside the sources, with the evidence marked."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from natlog.applications.documents import Document
from natlog.pages import environment

if TYPE_CHECKING:
    from natlog.applications.checking import Finding, Findings

_MARGIN = 300  # characters that a notebook shows on either side of the evidence


class Piece(NamedTuple):
    """A stretch of a source, and the claims whose evidence it is, by number."""

    text: str
    claims: tuple[int, ...] = ()
    anchor: str = ""


def findings_html(findings: Findings, *, whole: bool) -> str:
    """A whole page, or for a notebook a fragment that leaves out what is far from any evidence."""
    prefix = f"n{zlib.crc32(str(findings).encode(errors='replace')):x}"  # a notebook may show several checks
    owners = {id(passage): at for at, source in enumerate(findings.sources) for passage in source.passages}
    marked: list[dict[tuple[int, int], list[int]]] = [{} for _ in findings.sources]
    links = []
    for number, finding in enumerate(findings, start=1):
        places = [(owners[id(passage)], passage) for passage in finding.evidence]
        links.append([(f"{prefix}-{at}-{passage.start}", passage) for at, passage in places])
        for at, span in dict.fromkeys((at, (passage.start, passage.end)) for at, passage in places):
            marked[at].setdefault(span, []).append(number)
    sources = [
        (source.name, list(_pieces(source, spans, f"{prefix}-{at}", whole)))
        for at, (source, spans) in enumerate(zip(findings.sources, marked, strict=True))
    ]
    template = environment(Path(__file__).parent / "templates").get_template("findings.html")
    claims = zip(findings, map(_claim_pieces, findings), links, strict=True)
    return template.render(findings=findings, claims=claims, sources=sources, prefix=prefix, whole=whole)


def _pieces(source: Document, spans: dict[tuple[int, int], list[int]], prefix: str, whole: bool) -> Iterator[Piece]:
    def between(start: int, end: int) -> Piece:
        text = source.text[start:end]
        return Piece(_shown(text if whole or len(text) < 3 * _MARGIN else f"{text[:_MARGIN]} […] {text[-_MARGIN:]}"))

    done = 0
    for (start, end), claims in sorted(spans.items()):
        yield between(done, start)
        yield Piece(_shown(source.text[start:end]), tuple(claims), f"{prefix}-{start}")
        done = end
    yield between(done, len(source.text))


def _shown(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n")


def _claim_pieces(finding: Finding) -> list[tuple[str, bool]]:
    """The claim's stretches, and whether each is at fault."""
    verdict = finding.assessment.verdict
    text = verdict.hypothesis.text if verdict else finding.claim
    pieces: list[tuple[str, bool]] = []
    done = 0
    for start, end in finding.assessment.marks:
        if pieces and not text[done:start].strip():
            pieces[-1] = (pieces[-1][0] + text[done:end], True)
        else:
            pieces += [(text[done:start], False), (text[start:end], True)]
        done = end
    return [*pieces, (text[done:], False)]
