import itertools
import json
import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

import natlog
from natlog.classifiers.generated import generate
from natlog.errors import InputError
from natlog.syntax.resources import find_parser

PAIRS = [(pair.premise, pair.hypothesis) for pair in generate(300, seed=11)]
BY_CLASSIFIER = ("A man is asleep on a park bench.", "A man dreams about his wedding day.")


@pytest.fixture(scope="module")
def engine():
    return natlog.load()


@pytest.fixture(scope="module")
def verdicts(engine):
    return list(engine.infer_many(PAIRS))


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(find_parser(), exclude=["ner"])


def test_a_proof_decides():
    verdict = natlog.infer("Every mammal slept.", "Every rabbit slept.")
    assert (verdict.label, verdict.decided_by) == ("entailment", "proof")
    assert verdict.relation is natlog.Relation.FORWARD_ENTAILMENT
    assert "rabbit" in str(verdict)


def test_the_prover_alone_says_what_blocked_it():
    verdict = natlog.prove("Every rabbit slept.", "Every mammal slept.")
    assert (verdict.label, verdict.decided_by, verdict.proof, verdict.relation) == ("neutral", "none", None, None)
    assert verdict.evidence == ()
    assert verdict.blocker in str(verdict)


@pytest.mark.parametrize(
    ("premise", "hypothesis"),
    [
        ("The banker phoned the violinist.", "The violinist phoned the banker."),
        ("A woman bought a kettle.", "A woman bought a copper kettle."),
        ("No trucks entered the yard.", "No vehicles entered the yard."),
        ("The clerk behind the dancer fainted.", "The dancer fainted."),
        ("If the dam bursts, the town floods.", "The town floods."),
        ("Nora hoped that the parcel had arrived.", "The parcel had arrived."),
        ("Interest rates rose in March.", "Nobody in my family likes olives."),
    ],
)
def test_overlap_without_inference_and_unrelated_sentences_are_neutral(engine, premise, hypothesis):
    assert engine.infer(premise, hypothesis).label == "neutral"


def test_the_two_bundled_classifiers_differ_on_unrelated_captions():
    pair = ("Two girls are building a sandcastle on the beach.", "An old man is sleeping in a bus.")
    assert [natlog.infer(*pair, model=name).label for name in ("general", "captions")] == ["neutral", "contradiction"]


def test_every_verdict_is_consistent(verdicts):
    assert {verdict.decided_by for verdict in verdicts} == {"proof", "classifier"}
    for verdict in verdicts:
        assert sum(verdict.probabilities.values()) == pytest.approx(1)
        assert verdict.label == max(verdict.probabilities, key=verdict.probabilities.get)
        assert verdict.proof.label == verdict.label if verdict.proof else verdict.decided_by == "classifier"
        assert json.loads(json.dumps(verdict.to_dict(explain=True)))["label"] == verdict.label


def test_contributions_add_up_to_the_log_odds(verdicts):
    for verdict in verdicts:
        if verdict.decided_by == "classifier":
            odds = verdict.probabilities[verdict.label] / verdict.probabilities[verdict.rival]
            assert sum(term.weight for term in verdict.contributions) == pytest.approx(math.log(odds))


def test_evidence_points_at_its_tokens(engine):
    verdict = engine.infer(*BY_CLASSIFIER)
    term = next(term for term in verdict.contributions if term.text == 'adds "wedding"')
    assert [verdict.hypothesis.tokens[i].text for i in term.hypothesis_tokens] == ["wedding"]
    assert str(verdict.evidence[0]) in str(verdict)
    assert abs(verdict.evidence[0].weight) == max(abs(term.weight) for term in verdict.contributions[:-1])


def test_control_characters_never_reach_the_terminal(engine):
    assert "\x1b" not in str(engine.infer("A dog \x1b[31mbarks.", "A \x1b[2Jcat sleeps."))


def test_a_result_does_not_depend_on_order_batch_or_thread(engine, verdicts):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: engine.infer(*pair), PAIRS[:80][::-1])) == verdicts[:80][::-1]


def test_workers_give_the_same_verdicts_and_proofs(tmp_path):
    (tmp_path / "facts.txt").write_text("zorblat < vehicle\n")
    engine = natlog.load(lexicon=tmp_path / "facts.txt")
    (tmp_path / "facts.txt").unlink()
    pairs = [*PAIRS, ("Ann sold a zorblat.", "Ann sold a vehicle.")]
    here, there = ([v.to_dict(explain=True) for v in engine.infer_many(pairs, n_jobs)] for n_jobs in (1, 2))
    assert here == there
    assert "facts.txt" in json.dumps(there[-1]["proof"])


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_reports_are_the_verdicts_as_data(engine, n_jobs):
    pairs = [(f"{n} dogs barked.", "A dog barked." if n % 2 else "A poodle barked.") for n in range(2, 12)]
    expected = [verdict.to_dict(explain=True) for verdict in engine.infer_many(pairs)]
    assert list(engine.report_many(pairs, n_jobs, explain=True)) == expected


def test_infer_many_is_lazy(engine):
    assert next(engine.infer_many(itertools.cycle(PAIRS))) == engine.infer(*PAIRS[0])


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_rows_before_a_bad_one_are_not_lost(engine, n_jobs):
    results = engine.infer_many([*PAIRS[:2], ("A dog.", ""), PAIRS[3]], n_jobs)
    assert [next(results), next(results)] == [engine.infer(*pair) for pair in PAIRS[:2]]
    with pytest.raises(InputError, match="Pair 3: The hypothesis is empty"):
        next(results)


@pytest.mark.parametrize(
    ("premise", "message"),
    [("", "empty"), ([], "empty"), (None, "missing"), (3, "type int"), (["A dog.", " "], "empty")],
)
def test_a_bad_premise_is_named(engine, premise, message):
    with pytest.raises(InputError, match=f"The premise is.*{message}"):
        engine.infer(premise, "A dog barks.")


def test_a_premise_may_be_a_list(engine):
    verdict = engine.infer(["Every diver wears fins.", "Kai is a diver."], "Kai wears fins.")
    assert (verdict.label, verdict.decided_by) == ("entailment", "proof")
    for token in verdict.premise.tokens:
        assert verdict.premise.text[token.start :].startswith(token.text)


def test_a_premise_of_several_pages_is_judged_by_its_relevant_sentences(engine):
    filler = " ".join(premise for premise, _ in PAIRS[:150])
    text = f"{filler} The observatory installed a new spectrograph in April. {filler}"
    claims = [
        "The observatory installed a spectrograph.",
        "The observatory never got a spectrograph.",
        "Yeast is a fungus.",
    ]
    verdicts = list(engine.infer_many((text, claim) for claim in claims))
    assert [verdict.label for verdict in verdicts] == ["entailment", "contradiction", "neutral"]
    assert "spectrograph" in {verdicts[1].premise.tokens[link.premise].text for link in verdicts[1].alignment}


def test_docs_and_spans_are_not_parsed_again(engine, nlp):
    first, second, third = nlp("Every diver wears fins. Kai is a diver. Kai wears fins.").sents
    third[1].tag_ = "VBD"
    for verdict in (engine.infer([first, second], third), *engine.infer_many([([first, second], third)])):
        assert verdict.hypothesis.tokens[1].tag == "VBD"
    assert engine.infer(nlp("A spaniel barked."), "A dog barked.").decided_by == "proof"
    with pytest.raises(InputError, match="no tags or no parse"):
        engine.infer(nlp.make_doc("A dog barked."), "A dog barked.")


def test_the_users_pipeline_can_be_the_parser(nlp):
    assert natlog.infer("A spaniel barked.", "A dog barked.", parser=nlp).label == "entailment"


def test_strict_makes_no_assumption_of_reference():
    pair = ("A woman is swimming.", "A woman is not swimming.")
    assert natlog.prove(*pair).label == "contradiction"
    assert natlog.prove(*pair, strict=True).label == "neutral"


def test_a_verdict_can_be_pickled(engine):
    for verdict in engine.infer_many([BY_CLASSIFIER, ("A spaniel barked.", "A dog barked.")]):
        assert pickle.loads(pickle.dumps(verdict)).to_dict(explain=True) == verdict.to_dict(explain=True)


def test_versions_follow_the_users_lexicon(engine):
    other = natlog.load(lexicon=["zorblat < vehicle"]).versions
    assert [key for key in ("natlog", "model", "parser", "lexicon") if engine.versions[key] != other[key]] == [
        "lexicon"
    ]


def test_polarity_prints_with_arrows():
    assert "cats↓" in str(natlog.polarity("No dog chases cats."))


def test_imports_are_lazy_and_judging_needs_no_training_library():
    script = (
        "import sys, natlog; assert not {'spacy', 'numpy'} & set(sys.modules);"
        f"str(natlog.infer(*{BY_CLASSIFIER})); print(sorted({{'sklearn', 'nltk', 'scipy'}} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_every_export_exists():
    assert all(getattr(natlog, name) is not None for name in natlog.__all__)
    assert not hasattr(natlog, "nothing")
