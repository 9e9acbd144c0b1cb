"""Label names and the schemes that group them."""

from enum import StrEnum

ENTAILMENT = "entailment"
NEUTRAL = "neutral"
CONTRADICTION = "contradiction"
NOT_ENTAILMENT = "not_entailment"
PARAPHRASE = "paraphrase"
NOT_PARAPHRASE = "not_paraphrase"


class Scheme(StrEnum):
    """The set of labels that a corpus or a model uses."""

    THREE_WAY = "three-way"
    TWO_WAY = "two-way"
    PARAPHRASE = "paraphrase"

    @property
    def labels(self) -> tuple[str, ...]:
        """The scheme's labels, the positive one first."""
        return _LABELS[self]


_LABELS = {
    Scheme.THREE_WAY: (ENTAILMENT, NEUTRAL, CONTRADICTION),
    Scheme.TWO_WAY: (ENTAILMENT, NOT_ENTAILMENT),
    Scheme.PARAPHRASE: (PARAPHRASE, NOT_PARAPHRASE),
}
