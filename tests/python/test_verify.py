"""Reports, which must say what the command says."""

import json
import subprocess

import pytest
from hanoi import Puzzle, Report

ANSWERS = {
    "optimal": "A -> B\nA -> C\nB -> C\n",
    "solved": "A -> C\nC -> B\nA -> C\nB -> C\n",
    "wrong-peg": "A -> C\nA -> B\nC -> B\n",
    "unfinished": "A -> B\nA -> C\n",
    "illegal": "A -> C\nA -> C\nB -> C\n",
    "unreadable": "I would rather not.\n",
}


def with_integers(record):
    """The command writes numbers that may be large as strings."""
    is_number = {key: isinstance(value, str) and value.isdigit() for key, value in record.items()}
    return {key: int(value) if is_number[key] else value for key, value in record.items()}


@pytest.mark.parametrize("verdict", ANSWERS)
def test_the_attributes_are_the_keys_of_the_command(verdict):
    text, command = ANSWERS[verdict], ["hanoi", "verify", "2", "-f", "jsonl"]
    line = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
    expected = json.loads(line, object_hook=with_integers)
    del expected["file"]
    report = Puzzle(2).verify(text)
    assert {key: getattr(report, key) for key in dir(Report) if key[0] != "_"} == expected
    assert report.verdict == verdict
    assert verdict in str(report) and verdict in repr(report)


def test_an_error_is_a_dict():
    report = Puzzle(2).verify(ANSWERS["illegal"])
    assert (report.legal_moves, report.error["move"], report.error["line"]) == (1, 2, 2)
    assert Puzzle(2).verify(ANSWERS["optimal"]).error is None


def test_numbers_have_any_size():
    report = Puzzle(100).verify(ANSWERS["unfinished"])
    assert (report.shortest, report.remaining) == (2**100 - 1, 2**100 - 3)


def test_strict_allows_no_prose():
    text = "Here are the moves.\n" + ANSWERS["optimal"]
    assert Puzzle(2).verify(text).verdict == "optimal"
    assert Puzzle(2).verify(text, strict=True).verdict == "unreadable"


def test_bytes_and_broken_unicode_are_read():
    answer = ANSWERS["optimal"]
    for text in [answer.encode(), answer.encode("utf-16"), "Look \ud83d\n" + answer]:
        assert Puzzle(2).verify(text).verdict == "optimal"


def test_moves_are_read_as_python_prints_them():
    puzzle = Puzzle(start="ABCAB")
    moves = list(puzzle.solve())
    for text in [json.dumps(moves), str([tuple(move) for move in moves])]:
        assert puzzle.verify(text).verdict == "optimal"


def test_reports_are_values():
    assert len({Puzzle(2).verify(text) for text in [*ANSWERS.values()] * 2}) == len(ANSWERS)


def test_only_text_is_judged():
    with pytest.raises(TypeError, match="str"):
        Puzzle(2).verify(None)
