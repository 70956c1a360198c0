"""The examples of docs/python.md and of the docstrings, run as a reader would run them."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import hanoi
import pytest

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text()
SECTIONS = {text.splitlines()[0]: text for text in PAGE.split("\n## ") if "```python" in text}


def blocks(language, text):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize("title", SECTIONS)
def test_a_job_prints_what_the_page_shows(title, tmp_path):
    section = SECTIONS[title]
    (tmp_path / "responses.jsonl").write_text(blocks("json", section))
    command = [sys.executable, "-c", blocks("python", section)]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == blocks("text", section)


def test_the_page_has_its_jobs():
    assert len(SECTIONS) >= 6


def test_the_docstrings_show_real_output():
    failed, attempted = doctest.testmod(hanoi)
    assert failed == 0 < attempted


def test_every_public_name_has_a_docstring():
    for item in (getattr(hanoi, name) for name in hanoi.__all__):
        members = (
            [member for name, member in vars(item).items() if name[0] != "_"]
            if inspect.isclass(item)
            else []
        )
        assert all(each.__doc__ for each in [item, *members]), item
