"""`nlp.add_pipe("natlog")`: polarity and projectivity on the tokens of the user's own pipeline.

spaCy imports this module whenever it loads a pipeline, so the prover is only imported on first use.
"""

from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from natlog.errors import InputError

EXTENSIONS = ("polarity", "projectivity")
_PARSING = frozenset({"doc.tensor", "doc._.trf_data", "token.tag", "token.dep"})


@Language.factory("natlog", requires=["token.tag", "token.dep"], assigns=[f"token._.{name}" for name in EXTENSIONS])
class PolarityMarker:
    """Sets `token._.polarity` ("upward", "downward" or "non-monotone") and `token._.projectivity` (Icard's class).

    Both are plain strings, so a Doc can still be saved, and both are None on punctuation and white space.
    """

    def __init__(self, nlp: Language, name: str = "natlog") -> None:
        self.name = name
        self._nlp = nlp
        _register()

    def __call__(self, doc: Doc) -> Doc:
        """The marks come from a repaired copy of the parse; the Doc's own stays as it is."""
        from natlog.prover import polarity
        from natlog.syntax.parser import repaired

        _register()  # a worker process has no extensions yet
        if all(token.is_space for token in doc):
            return doc
        if not doc.has_annotation("DEP") or not doc.has_annotation("TAG"):
            raise InputError("The natlog component needs tags and a parse; add it after a tagger and a parser.")
        for span in _sentences(doc):
            tokens = [token for token in span if not token.is_space]
            for token, marked in zip(tokens, polarity(repaired(span, self._parse)) if tokens else (), strict=True):
                token._.polarity = None if marked.is_punctuation else marked.mark
                token._.projectivity = None if marked.is_punctuation else str(marked.signature)
        return doc

    def _parse(self, doc: Doc) -> Doc:
        """Runs those of the pipeline's components that a parse takes."""
        for name, component in self._nlp.pipeline:
            if not _PARSING.isdisjoint(self._nlp.get_pipe_meta(name).assigns):
                doc = component(doc)
        return doc


def _sentences(doc: Doc) -> Iterator[Span]:
    """A sentence that spaCy ends between two words, with no punctuation or line break, goes with the next."""
    start = 0
    for span in doc.sents:
        if span.end == len(doc) or not span[-1].is_alpha:
            yield doc[start : span.end]
            start = span.end


def _register() -> None:
    for name in EXTENSIONS:
        if not Token.has_extension(name):
            Token.set_extension(name, default=None)
