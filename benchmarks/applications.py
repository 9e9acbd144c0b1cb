"""How well `support` and a paraphrase's `score` agree with people, and the fitting of their weights.

python benchmarks/applications.py         cross-validated figures, beside word-overlap baselines
python benchmarks/applications.py --fit   the same, and writes natlog/applications/data/weights.json

Run it with --fit whenever the `general` model or the measures change. The corpora are found through NATLOG_DATA.
"""

import json
import random
import sys
import zlib
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import expit
from sklearn.metrics import roc_auc_score

import natlog
from natlog.applications import paraphrasing
from natlog.applications.checking import find
from natlog.applications.documents import Document
from natlog.applications.judging import Assessment, Judge
from natlog.applications.reading import as_claims
from natlog.applications.scales import FORMAT_VERSION, WEIGHTS, Scale, Scales
from natlog.applications.words import words_of
from natlog.corpora.catalogue import data_folder
from natlog.evaluation.tables import Table, percent
from natlog.files import write_text
from natlog.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from natlog.reports.markup import markdown_table

FOLDS = 5
LANGUAGES = ("cs", "de", "fi", "ru")
SAMPLE = 1_000  # pairs from each NLI development file

# Each scale's measures with the sign that their weights must have, and how much each set counts.
DECISION = {
    "log-odds of entailment": 1,
    "share not covered": -1,
    "plain match": 1,
    "unsupported nouns": -1,
    "stretched links": -1,
    "links across sentences": -1,
    "complements cut off": -1,
    "another subject": -1,
}
DECISION_SETS = {"qags": 0.7, "falke2019": 0.7, "mnli": 1, "snli": 1}
GRADE = {
    "proved": 1,
    "discrepancy": -1,
    "log-odds of entailment": 1,
    "share not covered": -1,
    "rarest word not covered": -1,
    "words": 1,
    "runs": -1,
    "widest gap": -1,
    "repeated words": -1,
    "share of the evidence kept": 1,
    "several sentences": -1,
    "words with a new head": -1,
    "words without their head": -1,
    "complements cut off": -1,
    "stretched links": -1,
    "another subject": -1,
}
GRADE_SETS = {"qags": 1, "falke2019": 0.15, "mnli": 0.03, "snli": 0.03}
LIKENESS = [
    "character n-grams",
    "length",
    "doubt of entailment",
    "share not covered",
    "rarest word not covered",
    "unsupported nouns",
    "unknown words",
    "verb lost",
]
PENALTY = 2.0  # on the squared weights
WORST, BEST = -1.5, 1.1  # the standardised human scores that a `score` of 0 and of 1 stand for


class Claim(NamedTuple):
    corpus: str
    fold: int
    source: str
    text: str
    right: bool
    found: Assessment


class Translation(NamedTuple):
    language: str
    reference: str
    text: str
    human: float
    differences: dict[str, float]


def judged_sources():
    """Each corpus's sources with their claims and whether those are right. A group stays in one fold."""
    for line in (data_folder() / "qags/mturk_cnndm.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        votes = [
            (each["sentence"], [vote["response"] for vote in each["responses"]]) for each in row["summary_sentences"]
        ]
        yield "qags", row["article"], row["article"], [(text, 2 * v.count("yes") > len(v)) for text, v in votes]
    for row in json.loads((data_folder() / "falke2019/summary_pairs.json").read_text(encoding="utf-8")):
        claims = [(row["correct_sent"], True), (row["incorrect_sent"], False)]
        yield "falke2019", row["article_id"], row["article_sent"], claims
    for corpus, name in (("mnli", "mnli:matched"), ("snli", "snli:dev")):
        pairs = [pair for pair in natlog.read_pairs(name) if pair.label and not pair.error]
        for pair in random.Random(0).sample(pairs, SAMPLE):
            yield corpus, pair.premise_text, pair.premise_text, [(pair.hypothesis, pair.label == ENTAILMENT)]


def read_claims(judge: Judge) -> list[Claim]:
    claims = []
    for corpus, group, source, judged in judged_sources():
        findings = find([Document(source)], as_claims([text for text, _ in judged]), judge)
        for (text, right), finding in zip(judged, findings, strict=True):
            found = Assessment(finding.assessment.label, 0, "none", measures=finding.assessment.measures)
            claims.append(Claim(corpus, zlib.crc32(group.encode()) % FOLDS, source, text, right, found))
    return claims


def read_translations() -> list[Translation]:
    translations = []
    for language in LANGUAGES:
        references, texts, scores = (
            (data_folder() / f"wmt15/newstest2015.{part}.{language}-en").read_text(encoding="utf-8").splitlines()
            for part in ("reference", "mt-system", "human")
        )
        results = paraphrasing.paraphrase_many(zip(references, texts, strict=True))
        for reference, text, score, result in zip(references, texts, scores, results, strict=True):
            translations.append(Translation(language, reference, text, float(score), result.differences))
    return translations


def fit_logistic(claims: list[Claim], signs: dict[str, int], sets: dict[str, float]) -> Scale:
    """Logistic regression in which no weight may take the wrong sign, which scikit-learn's cannot be told."""
    table = np.array([[1, *(claim.found.measures[name] for name in signs)] for claim in claims], float)
    right, weights = np.array([claim.right for claim in claims]), np.array([sets[claim.corpus] for claim in claims])
    penalty = np.array([0] + [PENALTY] * len(signs))

    def loss(w):
        totals = table @ w
        value = weights @ (np.logaddexp(0, totals) - right * totals) + penalty @ w**2 / 2
        return value, table.T @ (weights * (expit(totals) - right)) + penalty * w

    bounds = [(None, None), *((0, None) if sign > 0 else (None, 0) for sign in signs.values())]
    bias, *fitted = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x.round(3).tolist()
    return Scale(bias, dict(zip(signs, fitted, strict=True)))


def fit_support(claims: list[Claim]) -> tuple[Scale, Scale]:
    measured = [claim for claim in claims if claim.found.measures]
    undecided = [c for c in measured if not c.found.measures["proved"] and not c.found.measures["discrepancy"]]
    return fit_logistic(undecided, DECISION, DECISION_SETS), fit_logistic(measured, GRADE, GRADE_SETS)


def fit_likeness(translations: list[Translation]) -> Scale:
    table = np.array([[each.differences[name] for name in LIKENESS] for each in translations], float)
    losses = np.array([(BEST - each.human) / (BEST - WORST) for each in translations])
    return Scale(1, dict(zip(LIKENESS, (-nnls(table, losses)[0]).round(3).tolist(), strict=True)))


def cross_validated_support(claims: list[Claim], judge: Judge) -> np.ndarray:
    supports = np.zeros(len(claims))
    for fold in range(FOLDS):
        judge.scales = Scales(*fit_support([claim for claim in claims if claim.fold != fold]), Scale(0, {}))
        for at, claim in enumerate(claims):
            if claim.fold == fold and (measures := claim.found.measures):
                otherwise = CONTRADICTION if claim.found.label == CONTRADICTION else NEUTRAL
                supports[at] = judge.support(measures, ENTAILMENT if judge.decide(measures) else otherwise)
    return supports


def cross_validated_scores(translations: list[Translation]) -> np.ndarray:
    """Each language pair is scored by weights from the other three."""
    scales = {held: fit_likeness([each for each in translations if each.language != held]) for held in LANGUAGES}
    return np.array([paraphrasing.score(scales[each.language], each.differences) for each in translations])


def overlap(claim: Claim, n: int) -> float:
    old, new = (list(zip(*(words_of(text)[k:] for k in range(n)), strict=False)) for text in (claim.source, claim.text))
    return len(set(new) & set(old)) / (len(set(new)) or 1)


def figures(claims: list[Claim], translations: list[Translation], judge: Judge) -> list[Table]:
    corpus, right = np.array([claim.corpus for claim in claims]), np.array([claim.right for claim in claims])
    language, human = np.array([t.language for t in translations]), np.array([t.human for t in translations])
    support = cross_validated_support(claims, judge)

    def outranks(values):
        good, bad = values[corpus == "falke2019"].reshape(-1, 2).T
        return f"{percent(np.mean(good > bad))}%"

    def area(values, name="qags"):
        return f"{roc_auc_score(right[corpus == name], values[corpus == name]):.3f}"

    def pearson(values):
        each_pair = [np.corrcoef(values[language == each], human[language == each])[0, 1] for each in LANGUAGES]
        return f"{np.mean(each_pair):.3f}"

    bigrams, trigrams = (np.array([overlap(claim, n) for claim in claims]) for n in (2, 3))
    characters = np.array([paraphrasing.character_f_score(each.reference, each.text) for each in translations])
    headline = [
        ("falke2019: the right sentence outranks the wrong one", outranks(support), f"bigrams {outranks(bigrams)}"),
        ("qags: area under the ROC curve of support", area(support), f"trigrams {area(trigrams)}"),
        (
            "wmt15: mean Pearson of score",
            pearson(cross_validated_scores(translations)),
            f"character F1 {pearson(characters)}",
        ),
    ]
    contradicted = np.array([claim.found.label == CONTRADICTION for claim in claims])
    labels = []
    for name in DECISION_SETS:
        good, bad = (corpus == name) & right, (corpus == name) & ~right
        shares = (np.mean(support[good] >= 0.5), np.mean(support[bad] >= 0.5), np.mean(contradicted[good]))
        labels.append((name, f"{good.sum()} / {bad.sum()}", area(support, name), *map(percent, shares)))
    header = (
        "Set",
        "Right / wrong claims",
        "Area",
        "Right, supported, %",
        "Wrong, supported, %",
        "Right, contradicted, %",
    )
    return [Table("", ("Task", "natlog", "Overlap alone"), headline, ""), Table("", header, labels, "")]


def main() -> None:
    judge = Judge()
    claims, translations = read_claims(judge), read_translations()
    print("\n\n".join(map(markdown_table, figures(claims, translations, judge))))
    if "--fit" in sys.argv:
        scales = Scales(*fit_support(claims), fit_likeness(translations))
        stored = {"format": FORMAT_VERSION, **{name: scale._asdict() for name, scale in scales._asdict().items()}}
        write_text(WEIGHTS, json.dumps(stored, indent=2) + "\n")


if __name__ == "__main__":
    main()
