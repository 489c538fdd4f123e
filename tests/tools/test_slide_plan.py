from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import slides
from tools.splitting import split_prose

PARAGRAPH = "The margin is the empty strip beside the boundary. " * 5


def test_a_lead_in_stays_with_its_code_and_a_heading_starts_a_slide():
    prose = [new_markdown_cell(PARAGRAPH) for _ in range(5)]
    lead_in, code = new_markdown_cell("In code:"), new_code_cell("x = 1\n" * 12)
    heading = new_markdown_cell("## Recap\n\nShort.")
    planned = slides.plan(new_notebook(cells=[*prose, lead_in, code, heading]))
    assert len(planned) == 3
    assert planned[1].cells[-2:] == [lead_in, code]
    assert planned[2].cells == [heading]
    assert {slide.scale for slide in planned} == {1}


def test_a_cell_that_no_slide_can_hold_is_named():
    long = new_code_cell("x = 1\n" * 40)
    assert slides.too_large(new_notebook(cells=[new_code_cell("y = 2"), long])) == [long]


def test_prose_is_split_at_headings_and_paragraphs_but_not_in_a_listing_or_fold():
    listing = "## Code\n\n```python\nx = 1\n\n# a comment\n```"
    fold = "\n\n".join(["## Fold\n\n<details>", *[PARAGRAPH] * 8, "</details>"])
    text = "\n\n".join([*[PARAGRAPH] * 8, listing, fold])
    notebook = new_notebook(cells=[new_markdown_cell(text, id="first")])
    split_prose(notebook)
    sources = [cell.source for cell in notebook.cells]
    assert "\n\n".join(sources) == text
    assert len(sources) == 4
    assert sources[2:] == [listing, fold]
    assert notebook.cells[0].id == "first"
    split_prose(notebook)
    assert [cell.source for cell in notebook.cells] == sources
