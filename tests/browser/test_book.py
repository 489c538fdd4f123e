"""The book builds without a warning, and works from disk with no network."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

from tools.lessons import ROOT, all_lessons, read, tags

# TeX that was not typeset, a command that MathJax does not know, or emphasis that did not close.
UNRENDERED = r"""async () => {
  await window.MathJax?.startup?.promise;
  const article = document.querySelector("article").cloneNode(true);
  const errors = [...article.querySelectorAll("mjx-merror, mtext[mathcolor=red]")];
  article.querySelectorAll("mjx-container, pre, code, script, style, .sig, .cell_output")
    .forEach((node) => node.remove());
  const raw = article.textContent.match(/.{0,20}(\\[a-zA-Z(\[]|\$|\*\*).{0,20}/g) ?? [];
  return [...errors.map((node) => node.textContent), ...raw];
}"""


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    subprocess.run([sys.executable, "-m", "tools.book", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture
def page(browser, book):
    """A tab that fails its test by asking for anything but a file of the book, or by an error."""
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        inside = (book.as_uri(), "data:")
        page.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))
        page.on("requestfailed", lambda sent: "NOT_FOUND" in sent.failure and faults.append(sent))
        page.on("pageerror", lambda error: faults.append((page.url, error.message)))
        yield page
    assert faults == []


def pages(book):
    return sorted(path for path in book.rglob("*.html") if "_static" not in path.parts)


def test_no_page_shows_raw_tex(book, page):
    found = {}
    for path in pages(book):
        page.goto(path.as_uri())
        if path.stem not in ("search", "genindex") and (raw := page.evaluate(UNRENDERED)):
            found[path.relative_to(book)] = raw
    assert found == {}


def test_every_link_and_picture_is_there(book):
    @cache
    def parsed(path):
        return BeautifulSoup(path.read_bytes(), "html.parser")

    broken = []
    for path in pages(book):
        for tag in parsed(path).select("a[href], img[src]"):
            link = urlsplit(tag.get("href") or tag.get("src", ""))
            if link.scheme:
                continue
            target = (path.parent / url2pathname(link.path)).resolve() if link.path else path
            anchor = unquote(link.fragment)
            if not target.is_file() or (anchor and not parsed(target).find(id=anchor)):
                broken.append((path.name, link.geturl()))
    assert broken == []


def test_every_lesson_has_its_figures_and_closed_folds(book):
    for path in all_lessons():
        html = book / path.relative_to(ROOT).with_suffix(".html")
        soup, cells = BeautifulSoup(html.read_bytes(), "html.parser"), read(path).cells
        outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        pictures = sum("image/png" in data for data in outputs)
        assert len(soup.select("article .cell_output img")) == pictures > 0, path
        folds = sum(bool(tags(cell) & {"answer", "hint", "solution"}) for cell in cells)
        assert len(soup.select("article details:not([open])")) >= folds > 0, path
        assert soup.html["lang"] == ("ja" if path.parent.name == "ja" else "en")


def test_a_formula_is_typeset_and_a_solution_opens(book, page):
    page.goto((book / "notebooks" / "02_slack.html").as_uri())
    page.locator("article mjx-container").first.wait_for()
    fold = page.locator("article details", has_text="Solution").first
    assert not fold.locator("p").first.is_visible()
    fold.locator("summary").click()
    assert fold.locator("p").first.is_visible()


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("violators", "notebooks/02_slack.html"),
        ("ヒンジ損失", "notebooks/ja/02_slack.html"),
        ("grid_search", "reference.html"),
    ],
)
def test_search_finds_words_of_both_languages(book, page, query, wanted):
    page.goto(f"{(book / 'search.html').as_uri()}?q={query}")
    page.get_by_text("Search finished").wait_for()
    links = page.locator("ul.search a").evaluate_all("links => links.map((link) => link.href)")
    assert book / wanted in {Path(url2pathname(urlsplit(link).path)) for link in links}
