import shutil

import pytest
from markdown_it import MarkdownIt

import natlog
from natlog import reports
from natlog.texts import CONTROLS

MARKUP = "</script><img src=x onerror=alert(1)> | *a* [b](c) $5 & 10% \\input{x} \x1b[2J"
ROWS = [
    {"premise": "No dog barked.", "hypothesis": "A poodle barked.", "label": "contradiction", "genre": MARKUP},
    {"premise": f"A man sings {MARKUP}", "hypothesis": "A cat sings.", "label": "entailment", "genre": "news"},
]
SHOWN = MARKUP.replace("\x1b", "\\x1b")


@pytest.fixture(scope="module")
def report():
    return natlog.compare(ROWS, {MARKUP: ["entailment", "entailment"]}, "prover", by="genre")


@pytest.mark.parametrize("form", reports.FORMATS)
def test_no_format_holds_a_control_character(report, form):
    assert not CONTROLS.search(reports.render(report, form).replace("\n", ""))


def test_markdown_keeps_text_as_text(report):
    tokens = MarkdownIt("commonmark").enable("table").parse(reports.render(report, "markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text"}
    assert SHOWN in [child.content for child in inline]


def test_latex_keeps_text_as_text(report):
    text = reports.render(report, "latex")
    assert r"\$5 \& 10\% \textbackslash{}input\{x\}" in text
    assert r"\input" not in text
    assert text.count(r"\begin{tabular}") == text.count(r"\end{tabular}") > 3


def test_the_page_in_a_browser(report, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not on PATH")
    reports.save(report, tmp_path / "report.html")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(offline=True)
        events = []
        for event in ("request", "console", "dialog", "pageerror"):
            page.on(event, lambda happened: events.append(happened))
        page.goto((tmp_path / "report.html").as_uri())
        assert (len(events), page.locator("img").count(), page.locator("figure > svg").count()) == (1, 0, 3)
        cases = page.locator(".case:visible")
        assert SHOWN in cases.nth(1).locator(".premise").inner_text()

        proof = cases.first.locator(".reason")
        assert not proof.is_visible()
        cases.first.locator("summary").click()
        assert "Proof of contradiction" in proof.inner_text()
        assert "poodle" in proof.locator("table").inner_text()

        page.get_by_label("Words or an id").fill("CAT man")
        assert cases.locator(".hypothesis").all_inner_texts() == ["A cat sings."]
        page.get_by_label("With a proof").check()
        assert page.locator("output").inner_text() == "0 shown"
        page.get_by_label("Words or an id").clear()
        page.get_by_label("With a proof").uncheck()
        page.locator("[name=right]").select_option("natlog prover")
        assert cases.locator(".hypothesis").all_inner_texts() == ["A poodle barked."]
