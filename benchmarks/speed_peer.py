"""The fastest neural peer: MiniLM2 in ONNX with int8 weights, on one thread. Run as a script, this exports it."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from natlog.files import atomic_path
from natlog.syntax.resources import cache_folder

NAME = "cross-encoder/nli-MiniLM2-L6-H768"
FOLDER = cache_folder() / "speed"
MODEL = FOLDER / "minilm2-int8.onnx"
LABELS = ("contradiction", "entailment", "neutral")
INPUTS = ["input_ids", "attention_mask"]
BATCH = 16


class Peer:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        if not MODEL.exists():
            subprocess.run([sys.executable, __file__], check=True)  # which keeps PyTorch out of this process
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(MODEL, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(FOLDER / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(512)

    def __call__(self, pairs: list[tuple[str, str]]) -> list[str]:
        """The labels, from batches of like length."""
        encoded = [each.ids for each in self._tokenizer.encode_batch(pairs)]
        order = sorted(range(len(pairs)), key=lambda at: len(encoded[at]))
        labels, padding = {}, self._tokenizer.token_to_id("<pad>")
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            width = len(encoded[batch[-1]])
            ids = np.array([encoded[at] + [padding] * (width - len(encoded[at])) for at in batch], np.int64)
            [logits] = self._session.run(None, dict(zip(INPUTS, (ids, (ids != padding).astype(np.int64)), strict=True)))
            labels.update(zip(batch, logits.argmax(axis=1), strict=True))
        return [LABELS[labels[at]] for at in range(len(pairs))]


def export() -> None:
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(NAME)
    tokenizer.save_pretrained(FOLDER)
    model = AutoModelForSequenceClassification.from_pretrained(NAME, attn_implementation="eager").eval()
    sample = tokenizer(["A dog runs.", "A small cat sits still."], ["It moves."] * 2, padding=True, return_tensors="pt")
    axes = {name: {0: "batch", 1: "tokens"} for name in INPUTS} | {"logits": {0: "batch"}}
    with tempfile.TemporaryDirectory() as folder, atomic_path(MODEL) as scratch:
        full = str(Path(folder, "full.onnx"))
        inputs = tuple(sample[name] for name in INPUTS)
        torch.onnx.export(
            model, inputs, full, input_names=INPUTS, output_names=["logits"], dynamic_axes=axes, dynamo=False
        )
        quantize_dynamic(full, scratch, weight_type=QuantType.QInt8)


if __name__ == "__main__":
    export()
