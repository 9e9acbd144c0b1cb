"""A Hugging Face model to compare with. It never takes part in a natlog verdict."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from natlog.corpora.spellings import is_label
from natlog.downloads import is_offline
from natlog.errors import InputError, ModelError, ResourceError
from natlog.evaluation.predictions import Predictions, labelling_of
from natlog.pairs import Pair

_BATCH_TOKENS = 1_024
_NO_LIMIT = 100_000  # a tokenizer that knows no limit states a huge one


class NeuralModel:
    """A sequence classifier, by name or folder. `label_order` is only used if its config names no labels."""

    def __init__(self, name: str, *, label_order: Sequence[str] | None = None) -> None:
        try:
            import torch
            import transformers
        except ImportError:
            raise ResourceError(
                "hf: models need the neural extra; run `pip install '.[neural]'` in a clone of natlog, or"
                " `pip install torch transformers`."
            ) from None
        self.name = name
        config = self._load(transformers.AutoConfig)
        self._labels = [str(config.id2label[at]) for at in range(len(config.id2label))]
        if not all(map(is_label, self._labels)):
            if label_order is None or len(label_order) != len(self._labels):
                raise InputError(
                    f"The config of {name} calls its labels {', '.join(self._labels[:5])}, which does not say what they"
                    " mean; give their order, as in --label-order contradiction,neutral,entailment."
                )
            self._labels = list(label_order)
        self.scheme = labelling_of(self._labels).scheme
        self._tokenizer = self._load(transformers.AutoTokenizer)
        model, report = self._load(
            transformers.AutoModelForSequenceClassification, dtype=torch.float32, output_loading_info=True
        )
        if report["missing_keys"]:
            raise ModelError(f"{name} has no trained classifier, so its answers would be random; use an NLI model.")
        self._model = model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
        self._limit = self._tokenizer.model_max_length
        if self._limit > _NO_LIMIT:  # RoBERTa reserves two positions
            self._limit = getattr(config, "max_position_embeddings", _NO_LIMIT) - 2

    def predict(self, pairs: Sequence[Pair], track: Callable[[Iterable[int]], Iterable[int]] = iter) -> Predictions:
        """Runs pairs of like length together. `track` sees each pair's position as it is done."""
        start = time.process_time()
        premises = [pair.premise_text for pair in pairs]
        hypotheses = [pair.hypothesis for pair in pairs]
        lengths = [len(ids) for ids in self._tokenizer(premises, hypotheses, verbose=False)["input_ids"]]
        logits = np.zeros((len(pairs), len(self._labels)))

        def run() -> Iterator[int]:
            for batch in _batches([min(length, self._limit) for length in lengths]):
                logits[batch] = self._logits([premises[at] for at in batch], [hypotheses[at] for at in batch])
                yield from batch

        for _ in track(run()):
            pass
        scores = np.exp(logits - logits.max(axis=1, keepdims=True))
        return replace(
            Predictions.from_scores(scores / scores.sum(axis=1, keepdims=True), self._labels),
            # On a GPU the processor's time would say nothing.
            cpu_seconds=time.process_time() - start if self._model.device.type == "cpu" else None,
            truncated=sum(length > self._limit for length in lengths),
        )

    def _logits(self, premises: list[str], hypotheses: list[str]) -> Any:
        import torch

        inputs = self._tokenizer(
            premises,
            hypotheses,
            padding=True,
            truncation=True,
            max_length=self._limit,
            return_tensors="pt",
            split_special_tokens=True,  # "</s>" in a user's text is text
        )
        with torch.inference_mode():
            return self._model(**inputs.to(self._model.device)).logits.cpu().numpy()

    def _load(self, kind: Any, **options: object) -> Any:
        from transformers.utils import logging

        bars, verbosity = logging.is_progress_bar_enabled(), logging.get_verbosity()
        logging.set_verbosity_error()
        if not sys.stderr.isatty():
            logging.disable_progress_bar()
        try:
            return kind.from_pretrained(self.name, local_files_only=is_offline(), trust_remote_code=False, **options)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise ModelError(f"Cannot load hf:{self.name} ({cause}); give a model's name or its folder.") from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    yield batch
