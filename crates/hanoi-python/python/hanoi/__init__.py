"""The Tower of Hanoi: solutions of any size, entered at any move, and a judge of move lists.

Disks count from 1, the smallest, and pegs from 0. Moves are numbered from 1.

>>> Puzzle(20).solve().move(8)
Move(disk=4, source=0, target=2)
"""

from typing import NamedTuple

from ._native import Position, Puzzle, Report, Solution, tasks

__all__ = ["Move", "Position", "Puzzle", "Report", "Solution", "tasks"]


class Move(NamedTuple):
    """One disk going from one peg to another. Disk 1 is the smallest, and peg 0 the first."""

    disk: int
    source: int
    target: int
