"""Runs every script in examples/, and the Python snippets of the README and of the pages about applications."""

import doctest
import re
import runpy
import shutil
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SNIPPET = re.compile(r"(?<!<!-- not run -->\n)^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
# What each script must print, in this order.
EXPECTED = {
    "adapt_a_model": ["rattles. entailment", "runs well. not_entailment"],
    "check_summary": ["supported    The rent is", "contradicted The security deposit", "3 supported, 2 contradicted"],
    "domain_lexicon": ["Without the lexicon: neutral", "With it: contradiction, by proof", "✓ supported"],
    "rank_answers": ["A winter storm destroyed", "Fishermen feared"],
    "save_a_page": ["Wrote proof.html: entailment, by proof"],
    "score_translations": ["paraphrase, score", "The council shut"],
    "spacy_pipeline": ["cats    downward", "under “watched”: neutral", "under “man”: entailment"],
    "summarise_opinions": ["entails (proof): The camera takes pictures.", "5 of 11: The screen is bright."],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """What the examples write goes to a scratch folder."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "examples").glob("*.py")))
def test_a_script_prints_what_it_should(name, capsys):
    runpy.run_path(f"examples/{name}.py", run_name="__main__")
    printed = capsys.readouterr().out
    assert re.search(".*".join(map(re.escape, EXPECTED[name])), printed, re.DOTALL), printed


@pytest.mark.parametrize("page", ["README.md", "docs/applications.md", "docs/viewing.md"])
def test_a_page_has_snippets_that_run(page):
    """An expression with a literal in its comment must equal that literal."""
    snippets = SNIPPET.findall((ROOT / page).read_text(encoding="utf-8"))
    assert snippets
    names = {}
    for snippet in snippets:
        exec(
            re.sub(
                r"""^(?!print)([\w.\[\]]+(?:\(.*\)[\w.]*)?) +# (["'][^"']*["']|\[.*\]|True|False)$""",
                r"assert \1 == \2",
                snippet,
                flags=re.MULTILINE,
            ),
            names,
        )


@pytest.mark.parametrize("name", ["checking", "deduplication", "paraphrasing", "ranking"])
def test_the_examples_in_docstrings(name):
    failed, attempted = doctest.testmod(import_module(f"natlog.applications.{name}"))
    assert attempted and not failed
