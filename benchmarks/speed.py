"""Times natlog, the int8 neural peer and the bare parse side by side, and prints the tables of docs/speed.md.

python benchmarks/speed.py [--write] [--quick] [--training]

It needs the benchmarks extra, and SNLI and MultiNLI in NATLOG_DATA. --quick only shows that it runs.
--training times `natlog train` on 550,000 pairs, in place of all else.
"""

# ruff: noqa: E402 (threads are limited before NumPy loads)
import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time
from itertools import chain, islice
from pathlib import Path
from random import Random
from statistics import median

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
sys.modules["torch"] = None  # spaCy imports it if it can, and the core install has none

import spacy

del sys.modules["torch"]

from pages import publish
from speed_peer import Peer

import natlog
from natlog.classifiers.rebuild import SUBSET
from natlog.cli import main
from natlog.corpora.catalogue import data_folder
from natlog.corpora.writers import Format, write_file
from natlog.evaluation.tables import Table
from natlog.integrations.estimators import NatlogClassifier, PairFeaturizer
from natlog.reports.markup import markdown_table
from natlog.syntax import load_parser
from natlog.syntax.resources import find_parser

SHRINK = 10 if "--quick" in sys.argv else 1
SMALL, LARGE = 20, 500 // SHRINK
# A small process starts each command, since a child of this one would inherit its peak memory.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
NATLOG = [sys.executable, "-m", "natlog"]


class Fresh:
    """Hands out each labelled pair once, so that no cache has seen it."""

    def __init__(self, *names: str) -> None:
        rows = chain.from_iterable(map(natlog.read_pairs, names))
        self._rows = iter([(row.premise, row.hypothesis, row.label) for row in rows if row.label and not row.error])

    def __call__(self, count: int) -> list[tuple[str, str, str]]:
        rows = list(islice(self._rows, count))
        assert len(rows) == count
        return rows


def subset(corpus: str) -> str:
    return str(data_folder() / corpus / SUBSET)


def texts(rows) -> list[tuple[str, str]]:
    return [row[:2] for row in rows]


def cpu(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def child(*command) -> tuple[float, float]:
    """A command's wall seconds and peak megabytes."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", METER, *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    peak = int(done.stdout)
    return time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def save(rows, name: str) -> str:
    records = [dict(zip(("premise", "hypothesis", "label"), row, strict=True)) for row in rows]
    if name.endswith(".parquet"):
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), name)
    elif name.endswith(".xml"):
        from xml.sax.saxutils import escape

        pairs = "".join(f"<pair><t>{escape(p)}</t><h>{escape(h)}</h></pair>\n" for p, h, _ in rows)
        Path(name).write_text(f"<corpus>{pairs}</corpus>", encoding="utf-8")
    else:
        write_file(lambda: records, name, Format.of(name))
    return name


def cli(*arguments: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as messages:
        try:
            main(arguments)
        except SystemExit as end:
            assert not end.code, messages.getvalue()


def judge(rows) -> None:
    for _ in natlog.infer_many(texts(rows)):
        pass


def interfaces(snli: Fresh, peer_rate: float) -> Table:
    """Each entry makes its input from pairs, which is not timed, and gives the call that is."""
    nlp = spacy.load(find_parser())
    nlp.add_pipe("natlog")
    fitted = NatlogClassifier().fit(*zip(*((row[:2], row[2]) for row in snli(90)), strict=True))

    def command(name, *options, file="pairs.jsonl"):
        return lambda rows: (cli, name, save(rows, file), *options)

    def document(rows):
        return "\n\n".join(dict.fromkeys(row[0] for row in rows))

    def hypotheses(rows):
        return [row[1] for row in rows]

    entries = {
        "infer, in a loop": lambda rows: (lambda: [natlog.infer(*pair) for pair in texts(rows)],),
        "infer_many": lambda rows: (judge, rows),
        "prove, in a loop": lambda rows: (lambda: [natlog.prove(*pair) for pair in texts(rows)],),
        "polarity, in a loop (sentences)": lambda rows: (lambda: list(map(natlog.polarity, hypotheses(rows))),),
        "spaCy's whole pipeline with the component (sentences)": lambda rows: (list, nlp.pipe(hypotheses(rows))),
        "PairFeaturizer.fit_transform": lambda rows: (PairFeaturizer().fit_transform, texts(rows)),
        "NatlogClassifier.predict": lambda rows: (fitted.predict, texts(rows)),
        **{
            f"predict, {form} to {out}": command("predict", "-o", f"out.{out}", file=f"pairs.{form}")
            for form, out in [(same, same) for same in Format] + [("parquet", "jsonl"), ("xml", "jsonl")]
        },
        "predict --explain": command("predict", "--explain"),
        "train": command("train", "-o", "model.natlog"),
        "evaluate": command("evaluate"),
        "compare with the prover, and the audit": command("compare", "--against", "prover"),
        "check (claims, against all their premises)": lambda rows: (natlog.check, document(rows), hypotheses(rows)),
        "paraphrase_many": lambda rows: (lambda: list(natlog.paraphrase_many(texts(rows))),),
        "rank (passages)": lambda rows: (natlog.rank, rows[0][1], hypotheses(rows)),
        "dedupe (sentences)": lambda rows: (natlog.dedupe, hypotheses(rows)),
    }
    lines = []
    for name, prepare in entries.items():
        _, small, large = (size / cpu(*prepare(snli(size))) for size in (SMALL, SMALL, LARGE))  # the first imports
        lines.append((name, f"{small:,.0f}", f"{large:,.0f}", f"{large / peer_rate:.1f}x"))
    return Table("", ("Interface", f"{SMALL} items", f"{LARGE} items", "Large, to the peer"), lines)


def side_by_side(name: str, fresh: Fresh, peer: Peer) -> tuple[float, float, tuple[str, ...]]:
    """In rounds, so that a change in the machine's load falls on all three."""
    parser, rounds, size, seconds, answers = load_parser(), 3, 700 // SHRINK, [0.0, 0.0, 0.0], []
    for _ in range(rounds):
        rows = fresh(size)
        seconds[0] += cpu(judge, rows) / size
        part = rows[: size // 4]
        start = time.process_time()
        answers += [label == row[2] for label, row in zip(peer(texts(part)), part, strict=True)]
        seconds[1] += (time.process_time() - start) / len(part)
        seconds[2] += cpu(parser.parse_many, list(chain.from_iterable(texts(fresh(size))))) / size
    own, theirs, parse = (rounds / each for each in seconds)
    return own, theirs, (name, f"{own:,.0f}", f"{theirs:,.0f}", f"{parse:,.0f}", f"{sum(answers) / len(answers):.0%}")


def measure() -> dict[str, str]:
    snli, mnli, peer = Fresh("snli:test", "snli:dev", subset("snli")), Fresh("mnli:mismatched", "mnli:matched"), Peer()
    judge(snli(300) + mnli(300))
    peer(texts(snli(20)))
    targets, rates = [], {}

    def target(what: str, goal: str, found: str, met: bool) -> None:
        targets.append((what, goal, found, "met" if met else "missed"))
        print(*targets[-1], sep=" | ", file=sys.stderr)

    for name, fresh in (("SNLI", snli), ("MultiNLI", mnli)):
        own, theirs, _ = rates[name] = side_by_side(name, fresh, peer)
        target(f"Pairs per CPU second, {name}", "12x the peer", f"{own / theirs:.1f}x", own >= 12 * theirs)

    singles = [(cpu(natlog.infer, *pair), cpu(peer, [pair])) for pair in texts(snli(600 // SHRINK))[::3]]
    own, theirs = (1000 * median(each) for each in zip(*singles, strict=True))
    found = f"{theirs / own:.1f}x ({own:.1f} and {theirs:.1f} ms)"
    target("One new SNLI pair, warm, median", "3x faster than the peer", found, theirs >= 3 * own)

    fewer = median(cpu(judge, snli(300 // SHRINK)) for _ in range(3))
    growth = cpu(judge, snli(3_000 // SHRINK)) / fewer
    each_interface = interfaces(snli, rates["SNLI"][1])

    bare = [sys.executable, "-c", f"import spacy; spacy.load({str(find_parser())!r})"]
    starts = [(child(*NATLOG, "infer", *pair)[0], child(*bare)[0]) for pair in texts(snli(5 if SHRINK == 1 else 1))]
    own, theirs = map(median, zip(*starts, strict=True))
    found = f"{own / theirs:.2f}x ({own:.2f} and {theirs:.2f} s)"
    target("natlog infer, cold", "at most 1.3x loading spaCy's pipeline", found, own <= 1.3 * theirs)

    traced = subprocess.run([sys.executable, "-X", "importtime", *NATLOG[1:], "--help"], capture_output=True, text=True)
    heavy = {line.rpartition("|")[2].strip() for line in traced.stderr.splitlines()} & {"spacy", "sklearn"}
    found = f"{', '.join(heavy) or 'neither'} ({child(*NATLOG, '--help')[0]:.2f} s)"
    target("natlog --help", "imports neither spaCy nor scikit-learn", found, not heavy)

    size = 24_000 // SHRINK**2
    large = save(Fresh(subset("mnli"))(size), "large.jsonl")
    (one, peak), (two, worker) = (child(*NATLOG, "predict", large, "-j", n, "-o", f"{n}.jsonl") for n in "12")
    same = Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()
    found = f"{one / two:.2f}x, {'identical' if same else 'different'} output"
    target(f"predict --jobs 2, {size:,} MultiNLI pairs", "1.7x, identical output", found, same and one >= 1.7 * two)

    def documents(count: int, sentences: int) -> list[tuple[str, str, str]]:
        groups = (mnli(3 * sentences)[::3] for _ in range(count))
        return [(" ".join(row[0] for row in rows), *rows[0][1:]) for rows in groups]

    [(long, *_)] = documents(1, 900 // SHRINK)
    rows = [(f"This is copy {n}. {long}"[:99_000], *row[1:]) for n, row in enumerate(mnli(4))]
    longest = child(*NATLOG, "predict", save(rows, "long.jsonl"))[1]
    found = f"{max(peak, worker):.0f} MB; {longest:.0f} MB on premises of {len(rows[0][0]):,} characters"
    target("Memory of one process", "under 650 MB", found, max(peak, worker, longest) < 650)

    target("Ten times the pairs", "at most 12x the time", f"{growth:.1f}x", growth <= 12)
    ratio = cpu(judge, documents(6, 100 // SHRINK)) / cpu(judge, documents(6, 10 // SHRINK))
    target("A premise ten times as long", "at most 12x the time", f"{ratio:.1f}x", ratio <= 12)

    header = ("Text", "natlog", "Peer", "Parse alone", "Peer's accuracy")
    return {
        "targets": markdown_table(Table("", ("Measure", "Target", "Measured", ""), targets, texts=4)),
        "rates": markdown_table(Table("", header, [each[2] for each in rates.values()])),
        "interfaces": markdown_table(each_interface),
    }


def training() -> dict[str, str]:
    """The subsets of SNLI and MultiNLI, and copies of them that are varied so that no sentence recurs."""
    Random(0).shuffle(rows := Fresh(subset("snli"), subset("mnli"))(240_000))
    varied = ((f"{word}{p}", f"{word}{h}", label) for word in ("", "Today, ", "Meanwhile, ") for p, h, label in rows)
    file = save(list(islice(varied, size := 550_000 // SHRINK**3)), "training.jsonl")
    seconds, peak = child(*NATLOG, "train", file, "-o", "large.natlog", "--jobs", "2")
    return {"training": f"{size:,} pairs: {seconds / 60:.0f} minutes, and {peak / 1000:.1f} GB in the main process."}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("hidden").mkdir()
        Path("hidden/torch.py").write_text("raise ImportError")
        os.environ["PYTHONPATH"] = os.pathsep.join([str(Path("hidden").resolve()), *filter(None, sys.path)])
        parts = training() if "--training" in sys.argv else measure()
    publish("speed.md", parts)
