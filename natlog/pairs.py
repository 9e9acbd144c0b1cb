"""A premise and a hypothesis, as read from a file or passed to the library."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Pair:
    """One row. A row that could not be read has an `error` and keeps its place."""

    premise: str | tuple[str, ...]
    hypothesis: str
    label: str | None = None
    id: str | None = None
    line: int | None = None
    columns: Mapping[str, object] = field(default_factory=dict)
    error: str | None = None

    @property
    def premise_text(self) -> str:
        """The premise as one text."""
        return self.premise if isinstance(self.premise, str) else " ".join(self.premise)
