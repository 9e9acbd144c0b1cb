import json
from pathlib import Path


def test_polarity(cli):
    assert cli("polarity", "No wolf howled.").out == "No↑ wolf↓ howled↓ .\n"
    assert json.loads(cli("polarity", "--json", "No wolf howled.").out)["tokens"][1]["signature"] == "anti-additive"
    assert cli("polarity", " ").status == 1


def test_verify_replays_what_predict_saved(cli):
    Path("pairs.tsv").write_text("premise\thypothesis\nNo wolf sang.\tA wolf sang.\nIda sang.\tMax sang.\n")
    Path("out.jsonl").write_text(saved := cli("predict", "pairs.tsv", "--model", "prover", "--explain").out)
    assert cli("verify", "out.jsonl")[:2] == (0, "record 1: valid, contradiction\n")
    assert r"\begin{tabular}" in cli("verify", "out.jsonl", "--latex").out
    Path("out.jsonl").write_text(saved.replace("No wolf", "Every wolf"))
    status, out, _ = cli("verify", "out.jsonl")
    assert (status, out[:17]) == (1, "record 1: invalid")


def test_verify_needs_the_lexicon_that_a_proof_cites(cli):
    Path("words.txt").write_text("zorp < blick\n")
    saved = cli("infer", "Ida ate a zorp.", "Ida ate a blick.", "--model", "prover", "--lexicon", "words.txt", "--json")
    Path("proof.json").write_text(json.dumps(json.loads(saved.out), indent=2))
    assert cli("verify", "proof.json", "--lexicon", "words.txt").status == 0
    assert cli("verify", "proof.json").status == 1


def test_verify_names_a_file_without_proofs(cli):
    for content, cause in [("not json", "not JSON"), ('{"label": "neutral"}', "no proof")]:
        Path("file.json").write_text(content)
        status, _, err = cli("verify", "file.json")
        assert status == 1
        assert cause in err
