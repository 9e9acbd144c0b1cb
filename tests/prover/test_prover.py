import pickle
import random

import pytest

from natlog.prover import Prover, Relation
from natlog.prover.lexicon import load_lexicon
from natlog.prover.reading import read
from natlog.syntax import Sentence, Token


def test_a_proof_shows_each_edit_with_its_context(attempt):
    proof = attempt("Every insect waltzed.", "Every beetle danced.").proof
    rows = {(step.edit, str(step.relation), step.context.monotonicity, str(step.projected)) for step in proof.steps}
    assert rows == {("“insect” → “beetle”", "⊐", "downward", "⊏"), ("“waltzed” → “danced”", "⊏", "upward", "⊏")}
    assert proof.steps[-1].sentence == "Every beetle danced."
    assert proof.relation is Relation.FORWARD_ENTAILMENT
    assert "WordNet" in str(proof)


def test_logic_does_not_depend_on_the_parser():
    def sentence(noun):
        rows = [("no", "DT", "DET", "det", 1), (noun, "NN", "NOUN", "nsubj", 2), ("sing", "VBP", "VERB", "ROOT", 2)]
        return Sentence(f"no {noun} sing", tuple(Token(i, w, w, w, *rest, 0) for i, (w, *rest) in enumerate(rows)))

    assert Prover().attempt([sentence("bird")], sentence("sparrow")).proof.label == "entailment"
    assert Prover().attempt([sentence("sparrow")], sentence("bird")).proof is None


@pytest.mark.parametrize(
    ("premise", "hypothesis", "kind"),
    [
        ("A pilot waved.", "The pilot waved.", "same referent"),
        ("Every pilot waved.", "Some pilot waved.", "non-empty restrictor"),
        ("The paper reported that Ida won.", "Ida won.", "trusted source"),
        ("A crane landed.", "A bird landed.", "word sense"),
        ("Rex is a cat.", "Rex is a horse.", "exclusion"),
        ("A tall pilot waved.", "A pilot waved.", "no assumptions"),
    ],
)
def test_a_proof_lists_what_it_assumed(attempt, premise, hypothesis, kind):
    assert kind in attempt(premise, hypothesis).proof.kind


def test_strict_does_not_take_phrases_to_name_the_same_thing(attempt):
    for pair in [("A pilot waved.", "A pilot did not wave."), ("The old pilot waved.", "The pilot waved.")]:
        assert attempt(*pair).proof
        assert attempt(*pair, strict=True).proof is None
    assert attempt("The old pilot waved.", "A pilot waved.", strict=True).proof


def test_the_blocking_edit_is_named(attempt):
    assert "“dog” → “poodle” is ⊐ in an upward context" in attempt("A dog barked.", "A poodle barked.").blocker
    assert "swapped" in attempt("The fox saw the hen.", "The hen saw the fox.").blocker
    assert "judged by “mouse”" in attempt("Pip is a large mouse.", "Pip is a large animal.").blocker
    scope = attempt("Every guard watched a gate.", "A gate was watched by every guard.")
    assert "quantifiers change scope" in [finding.name for finding in scope.findings]
    assert attempt("A dog barked.", "An animal barked.").blocker is None


def test_the_blocker_is_from_the_sentence_that_matters(attempt):
    assert "1990" in attempt("A man sleeps. The zoo opened in 1984. No dog barks.", "The zoo opened in 1990.").blocker


def test_a_proof_from_a_long_premise_stays_short(attempt):
    filler = [f"The old ferry carried {n} tired passengers across the bay." for n in range(2, 22)]
    proof = attempt([*filler, "Every diver wears fins.", "Kai is a diver."], "Kai wears fins.").proof
    assert proof.steps[0].edit == "leave out the other statements" and len(str(proof).splitlines()) < 40


def test_findings_index_the_tokens_of_all_premises(attempt):
    findings = attempt(["It rained.", "A dog barked."], "A poodle barked.").findings
    (narrowing,) = [each for each in findings if each.name.startswith("substitute noun")]
    assert (narrowing.premise_tokens, narrowing.hypothesis_tokens) == ((4,), (1,))


def test_a_users_facts_are_used_and_cited(attempt):
    rows = ["zorbital < NSAID", "heart attack = myocardial infarction", "on-call | off-duty", ("blick", "|", "zorp")]
    pair = ("Max took no NSAIDs.", "Max took no zorbital.")
    assert attempt(*pair).proof is None
    assert "line 1: zorbital < NSAID" in attempt(*pair, lexicon=rows).proof.steps[0].source
    assert attempt("Max took Zorbital.", "Max took a drug.", lexicon=rows).proof.label == "entailment"
    assert attempt("Max had a heart attack.", "Max had a myocardial infarction.", lexicon=rows).proof
    assert attempt("Rex is a blick.", "Rex is a zorp.", lexicon=rows).proof.label == "contradiction"


def test_a_learned_relation_is_held_out_with_its_fold(monkeypatch):
    monkeypatch.setattr("natlog.prover.lexicon._learned", lambda: {("zorp", "blick", "n"): ("*013", "learned from x")})
    lexicon = load_lexicon()
    assert [bool(lexicon.entails("zorp", "blick", "n", fold)) for fold in (None, 0, 2)] == [True, True, False]


@pytest.mark.parametrize("dep", ["prt", "aux"])
def test_a_word_that_a_bad_parse_hides_is_not_proved(dep):
    def sentence(noun):
        rows = [("he", "PRP", "PRON", "nsubj", 1), ("sit", "VBP", "VERB", "ROOT", 1), ("on", "RP", "ADP", dep, 1)]
        rows.append((noun, "NN", "NOUN", "pobj", 2))
        return Sentence(f"he sit on {noun}", tuple(Token(i, w, w, w, *rest, 0) for i, (w, *rest) in enumerate(rows)))

    assert Prover().attempt([sentence("brick")], sentence("sand")).proof is None


def test_a_list_of_200_names(attempt):
    rng = random.Random(0)
    syllables = [start + end for start in "bdgklmnrst" for end in ("al", "en", "ir", "om", "ur")]
    names = rng.sample([f"{one}{other}o".title() for one in syllables for other in syllables], 200)
    premise = f"Ida invited {', '.join(names[:-1])} and {names[-1]}."
    assert attempt(premise, f"Ida invited {names[100]}.").proof.label == "entailment"
    assert attempt(premise, "Ida invited Quentin.").proof is None


def test_a_long_premise_is_searched_where_it_matters(attempt):
    filler = " ".join(f"The clerk filed report {number}." for number in range(300))
    premise = f"{filler} Every zorp sings. {filler} Eve is a zorp."
    assert attempt(premise, "Eve sings.").proof.label == "entailment"


def test_word_salad_neither_crashes_nor_fails_to_entail_itself(parser):
    words = [
        "every",
        "no",
        "not",
        "a",
        "the",
        "dog",
        "dogs",
        "Ida",
        "who",
        "that",
        "and",
        "or",
        "but",
        "if",
        "than",
        "is",
        "was",
        "did",
        "to",
        "of",
        "by",
        "without",
        "more",
        "only",
        "3",
        "%",
        "$",
        ",",
        ".",
        "?",
        "(",
        ")",
        "'s",
        "taller",
        "chased",
        "barks",
        "managed",
        "failed",
        "there",
        "it",
        "one",
        "either",
        "so",
        "except",
        "all",
        "at",
        "least",
        ",",
        "had",
        "been",
        "being",
    ]
    rng = random.Random(1)
    parses = parser.parse_many(" ".join(rng.choices(words, k=rng.randint(1, 14))) for _ in range(1500))
    prover = Prover()
    for one, other in zip(parses, parses[1:], strict=False):  # noqa: RUF007
        assert prover.attempt([one], one).proof.relation is Relation.EQUIVALENCE
        result = prover.attempt([one], other)
        assert result.findings
        assert str(result.proof or result.blocker)


def test_terms_and_proofs_survive_pickling(attempt, parser):
    term = read([parser.parse("No old dog barked.")]).term
    assert pickle.loads(pickle.dumps(term)) == term
    proof = attempt("No dog barked.", "No old dog barked.").proof
    assert pickle.loads(pickle.dumps(proof)).to_dict() == proof.to_dict()


def test_users_text_stays_text(attempt):
    proof = attempt("A 50% & [bold]_x \\input dog\x1b barked. A poodle sang.", "A dog sang.").proof
    assert "\x1b" not in str(proof)
    assert "[bold]" in str(proof)
    assert r"50\% \& [bold]\_x \textbackslash{}input" in proof.to_latex()
    assert r"$\sqsubset$" in proof.to_latex()
