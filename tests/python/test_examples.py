"""Every example in a docstring or in the manual runs, and prints what it says."""

import ast
import doctest
import inspect
import re
from pathlib import Path

import numpy as np
import pytest

import fewest

ROOT = Path(__file__).parents[2]
SOURCES = sorted(Path(fewest.__file__).parent.glob("*.py"))
MANUAL = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = [page for page in MANUAL if "```python" in page.read_text()]


def examples_in(source):
    for node in ast.walk(ast.parse(source.read_text())):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and ">>> " in node.value:
            yield pytest.param(node.value, id=f"{source.name}:{node.lineno}")


@pytest.mark.parametrize("docstring", [docstring for source in SOURCES for docstring in examples_in(source)])
def test_docstring(docstring):
    examples = doctest.DocTestParser().get_doctest(docstring, {"fewest": fewest, "np": np}, "docstring", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, docstring.count(">>> "))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual(page, capsys):
    """A page's blocks are one program. A comment after a print() is what that prints."""
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    program = "\n".join(blocks)
    exec(compile(program, page.name, "exec"), {"__name__": "manual"})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\) +# (.*)", program)


def test_every_public_name_has_a_docstring():
    for module in fewest, fewest.search, fewest.tables:
        for name in module.__all__:
            thing = getattr(module, name)
            assert thing.__doc__, name
            members = vars(thing).items() if inspect.isclass(thing) else ()
            for member, value in members:
                if not member.startswith("_") and isinstance(value, (property, staticmethod, type(lambda: 0))):
                    assert value.__doc__, f"{name}.{member}"


def test_the_reference_has_every_public_name():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", (ROOT / "docs/python.md").read_text()))))
    assert {*fewest.__all__, *fewest.search.__all__, *fewest.tables.__all__} - words == set()


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), f"{path}#{anchor}"
