import csv
import json
import random
from pathlib import Path

import pytest

import natlog

HERE = Path(__file__).parent / "documents"
LEASE = Path(__file__).parents[2] / "examples" / "lease.md"
SOURCES = {"lease": LEASE, "news": HERE / "news.txt", "manual": HERE / "manual.md", "services": HERE / "services.txt"}


@pytest.mark.parametrize("name", SOURCES)
def test_claims_about_a_document(name):
    """The claims are model-labelled. A miss is tolerated now and then, but never false support or a false alarm."""
    with (HERE / "claims.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["source"] == name]
    findings = natlog.check(SOURCES[name], [row["claim"] for row in rows])
    wrong = [finding for finding, row in zip(findings, rows, strict=True) if finding.label != row["label"]]
    assert [str(finding) for finding in wrong if finding.label != "not_stated"] == []
    assert len(wrong) <= len(rows) * 0.3
    text = SOURCES[name].read_text(encoding="utf-8")
    for finding in findings:
        assert 0 <= finding.support <= 1 and (finding.support >= 0.5) == (finding.label == "supported")
        assert (finding.proof is not None) == (finding.decided_by == "proof")
        assert all(text[each.start : each.end] == each.text for each in finding.evidence)


@pytest.mark.parametrize(
    ("source", "claim", "label", "kind"),
    [
        ("The firm hired 40 engineers last year.", "The firm hired 60 engineers last year.", "contradicted", "number"),
        ("The deal is worth £450m.", "The deal is worth £450,000.", "contradicted", "number"),
        ("Guests may bring up to two dogs.", "Guests may bring up to three dogs.", "not_stated", "number"),
        ("Guests may bring at most two dogs.", "Guests may bring at most three dogs.", "not_stated", "number"),
        ("Sales rose sharply in the spring.", "Sales fell sharply in the spring.", "contradicted", "opposite"),
        ("The museum does not allow photography.", "The museum allows photography.", "contradicted", "negation"),
        ("The bank sued the builder.", "The builder sued the bank.", "not_stated", "role"),
        ("The ship docked in Oslo in June.", "The ship docked in Lima in June.", "not_stated", "name"),
        ("She signed the treaty in Oslo.", "He signed the treaty in Oslo.", "not_stated", "pronoun"),
        ("The match is cancelled if it snows.", "The match is cancelled.", "not_stated", "condition"),
        ("The club hopes to sign a striker.", "The club signed a striker.", "not_stated", "condition"),
        ("Staff may park here with a permit.", "Staff may park here.", "not_stated", "condition"),
        ("The thief took a ring or a watch.", "The thief took a ring.", "not_stated", "condition"),
        ("No foreign trucks cross the bridge.", "No trucks cross the bridge.", "not_stated", "restriction"),
        ("Guests may not keep poodles.", "Guests may not keep dogs.", "not_stated", "restriction"),
        ("The drug may cause headaches.", "The drug causes headaches.", "not_stated", "modality"),
        ("The factory will close in May.", "The factory closed in May.", "not_stated", "tense"),
        ("Some pupils passed the exam.", "All pupils passed the exam.", "not_stated", "quantifier"),
        ("Visas are needed for long stays.", "Visas are needed for all stays.", "not_stated", "quantifier"),
        ("The firm refunds meals. Wine is not refunded.", "The firm refunds wine.", "contradicted", "negation"),
        ("The hotel has a pool.", "The hotel has a pool and a casino.", "not_stated", "addition"),
        ("The cook bought onions. The waiter dropped a tray.", "The cook bought a tray.", "not_stated", "splice"),
    ],
)
def test_a_small_change_is_caught_and_named(source, claim, label, kind):
    changed, same = natlog.check(source, [claim, source])
    assert changed.label == label
    assert kind in [each.kind for each in changed.assessment.discrepancies]
    assert same.label == "supported"


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The shop does not sell bread.", "The library sells maps."),
        ("Room 12 has three windows.", "Room 14 has five windows."),
        ("The second floor has six offices.", "The third floor has six offices."),
        ("Prices rose by 5% in Spain.", "Prices rose by 7% in Italy."),
        ("The red light does not blink.", "The green light blinks."),
        ("Nobody was hurt in the fire.", "A cyclist was hurt in the race."),
    ],
)
def test_a_sentence_about_something_else_contradicts_nothing(source, claim):
    assert natlog.check(source, [claim])[0].label == "not_stated"


def test_adjacent_sentences_are_combined():
    (finding,) = natlog.check(
        "Bees buzz. Ana bought a kayak. She painted it green. Owls hoot.", ["Ana painted it green."]
    )
    assert finding.label == "supported"
    assert [each.text for each in finding.evidence] == ["Ana bought a kayak.", "She painted it green."]


def test_several_sources_are_told_apart(tmp_path):
    (tmp_path / "b.md").write_text("# Pets\n\nOwls hoot. A poodle barked.\n")
    findings = natlog.check(["The ferry leaves at noon.", tmp_path / "b.md"], "A dog barked. The ferry leaves.")
    (dog,), (ferry,) = (finding.evidence for finding in findings)
    assert (dog.file, dog.line, dog.start, dog.end) == (str(tmp_path / "b.md"), 3, 19, 35)
    assert ferry.file == "source 1"
    assert findings[1].place.start == 14
    assert natlog.check({"notes": "A poodle barked."}, ["A dog barked."])[0].evidence[0].file == "notes"


def test_an_unrelated_claim_has_no_evidence_and_lists_its_words():
    (finding,) = natlog.check(LEASE, ["Volcanoes spew lava."])
    assert (finding.label, finding.support, finding.decided_by) == ("not_stated", 0, "none")
    assert (finding.evidence, finding.unsupported) == ((), ("Volcanoes", "spew", "lava"))


@pytest.mark.parametrize("options", [{"require_proof": True}, {"engine": "prover"}])
def test_only_proved_support_on_request(options):
    options = {"engine": natlog.load("prover")} if "engine" in options else options
    claims = ["The tenant may not keep a dog in the apartment.", "The tenant pays for electricity."]
    assert [finding.label for finding in natlog.check(LEASE, claims)] == ["supported", "supported"]
    proved, guessed = natlog.check(LEASE, claims, **options)
    assert (proved.label, proved.proof.label) == ("supported", "entailment")
    assert (guessed.label, guessed.decided_by, guessed.support < 0.5) == ("not_stated", "none", True)


def test_evidence_is_found_in_a_long_source_and_no_claim_affects_another():
    generator = random.Random(0)
    nouns = ["clerk", "pilot", "judge", "baker", "nurse", "tailor", "miner", "guard"]
    filler = [f"The {generator.choice(nouns)} thanked the {generator.choice(nouns)} {n} times." for n in range(3_000)]
    source = " ".join([*filler[:2_000], "A falcon nested on the tower.", *filler[2_000:]])
    claims = ["A bird nested on the tower.", filler[77], "The pilot sank a ship."]
    findings = natlog.check(source, claims)
    assert [finding.label for finding in findings] == ["supported", "supported", "not_stated"]
    assert findings[0].evidence[0].start == source.index("A falcon")
    assert natlog.check(source, claims[::-1]).to_dict()["findings"][::-1] == findings.to_dict()["findings"]


def test_odd_text_gives_findings_and_json():
    words = "not no if and or may must the dog Tenant 5 $ 1,200 % ( ) , . : - without only m bn than up to at most é"
    generator = random.Random(1)
    for _ in range(60):
        source, claim = (
            "dog " + " ".join(generator.choices(words.split(), k=generator.randrange(14))) for _ in range(2)
        )
        findings = natlog.check(source, [claim, source])
        assert len(json.loads(json.dumps(findings.to_dict()))["findings"]) == 2
        assert findings.to_html().count('class="claim ') == 2


def test_no_control_character_reaches_a_terminal():
    assert "\x1b" not in str(natlog.check({"\x1b[2J": "A dog\x1b[2J barked."}, ["A dog\x1b]0;x barked."]))
