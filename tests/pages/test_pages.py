"""The pages in headless Chromium, in light and dark."""

import re
import shutil

import pytest

import natlog
from natlog.pages.scopes import scopes

HOSTILE = "<img src=x onerror=alert(1)></svg></style>\u202e&amp; {{ 7 * 7 }}"
SHOWN = HOSTILE.replace("\u202e", "\\u202e")
PROVED = "No visitor may bring an animal.", "No visitor may bring a dog."


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser):
    """Opens HTML, which must fetch nothing, run nothing and not be wider than its window."""

    def show(html, scheme="light", width=1200):
        page = browser.new_page(offline=True, color_scheme=scheme, viewport={"width": width, "height": 700})
        events = []
        for event in ("request", "console", "dialog", "pageerror"):
            page.on(event, lambda happened: events.append(happened))
        page.set_content(html)
        assert events == [] and page.locator("img, script").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    return show


def contrast(page, selector, colour="color"):
    def luminance(element, name):
        value = page.locator(element).first.evaluate(f"element => getComputedStyle(element).{name}")
        channels = (int(number) / 255 for number in re.findall(r"\d+", value))
        return sum(w * ((c + 0.055) / 1.055) ** 2.4 for w, c in zip((0.2126, 0.7152, 0.0722), channels, strict=False))

    darker, lighter = sorted([luminance(selector, colour), luminance(".natlog", "backgroundColor")])
    return (lighter + 0.05) / (darker + 0.05)


def test_scopes(parser):
    sentence = parser.parse("Every dog that barks refused to sleep.")
    found = {
        str(each): [sentence.tokens[i].text for i in sorted(each.tokens)] for each in scopes(sentence, sentence.roots)
    }
    assert {"dog", "barks"} <= set(found["restrictor of “every” ↓"]) <= {"dog", "that", "barks"}
    assert {"refused", "sleep"} <= set(found["scope of “every” ↑"]) <= {"refused", "to", "sleep"}
    assert found["scope of “refused to” ↓"] == ["sleep"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_proof(show, scheme):
    page = show(natlog.infer(*PROVED).to_html(), scheme)
    assert page.locator("h1").inner_text() == "entailment by proof"
    assert {"animal↓", "dog↓"} <= set(page.locator(".word > text").all_text_contents())
    assert page.locator(".relation").all_text_contents() == ["hyponym"]
    assert "scope of “no” ↓" in page.locator(".scope text").all_text_contents()
    assert re.search("reverse entailment.*downward.*forward entailment", page.locator(".proof").inner_text(), re.DOTALL)
    assert min(contrast(page, ".note"), contrast(page, ".arrow", "fill"), contrast(page, ".word text", "fill")) > 4.5
    fits = "word => word.querySelector('text').getBBox().width <= word.querySelector('rect').getBBox().width"
    assert all(word.evaluate(fits) for word in page.locator(".word:has(rect)").all())


def test_a_classifier_shows_its_evidence_on_the_words(show):
    verdict = natlog.infer("A farmer repairs a fence.", "A farmer repairs a fence for his brother.")
    page = show(verdict.to_html(), width=400)
    assert page.locator(".evidence tr").count() == len(verdict.evidence) + 1
    assert re.fullmatch(r"[+−]\d\.\d", page.locator(".word.new", has_text="brother").locator(".weight").text_content())
    assert page.locator(".proof").count() == 0


def test_users_text_stays_text(show):
    text = f"A dog saw {HOSTILE}."
    assert SHOWN in show(natlog.infer(text, text).to_html()).locator(".pair").inner_text()
    page = show(natlog.check({HOSTILE: text}, [text, HOSTILE]).to_html())
    assert SHOWN in page.locator(".source").inner_text() and page.locator(".sources h2").inner_text() == SHOWN


def test_of_a_long_premise_only_what_matters_is_drawn(show):
    page = show(natlog.infer("The ferry leaves at noon. " * 300 + "A poodle barked.", "A dog barked.").to_html())
    assert page.locator(".word").count() < 20 and "poodle↑" in page.locator(".word > text").all_text_contents()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_check_marks_the_evidence_in_the_source(show, scheme):
    source = "# Terms\n\nThe rent is $900. " + "Owls hoot. " * 900 + "\n\nYou may not:\n- keep animals"
    page = show(natlog.check(source, ["The rent is $950.", "You may not keep dogs.", "Lava glows."]).to_html(), scheme)
    assert page.locator(".label").all_inner_texts() == ["✗ 1. contradicted", "✓ 2. supported", "? 3. not stated"]
    assert page.locator("mark").all_inner_texts() == ["The rent is $900.", "keep animals"]
    assert page.locator(".claim u").first.inner_text() == "$950"
    assert re.sub("[✓✗] \\d", "", page.locator(".source").text_content()) == source
    assert min(contrast(page, f".{label} .label") for label in ("supported", "contradicted", "not_stated")) > 4.5
    page.locator(".claim.supported summary").click()
    assert page.locator(".claim.supported .proof").is_visible()
    page.locator(".claim.supported a").click()
    assert page.locator("mark:target").inner_text() == "keep animals"


def test_a_notebook_keeps_its_own_look(show):
    own = '<body data-jp-theme-light="false"><h1 id="own">Notebook</h1><table><tr><td id="cell">1</td></tr></table>'
    look = "() => ['own', 'cell'].map(id => document.getElementById(id)).concat(document.body).map(each => {"
    look += "const style = getComputedStyle(each); return [style.color, style.font, style.padding, style.background] })"
    fragments = natlog.infer(*PROVED)._repr_html_() + natlog.check(PROVED[0], [PROVED[1]])._repr_html_()
    page = show(own + fragments)
    assert "<html" not in fragments and page.evaluate(look) == show(own).evaluate(look)
    assert page.locator("div.natlog").first.evaluate("each => getComputedStyle(each).colorScheme") == "dark"
