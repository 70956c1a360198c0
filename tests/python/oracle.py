"""The puzzle in plain Python, which shares nothing with the module. A position is its letters."""

from collections import deque

RULES = {
    "classic": lambda source, target, pegs: source != target,
    "cyclic": lambda source, target, pegs: (source + 1) % pegs == target,
    "adjacent": lambda source, target, pegs: abs(source - target) == 1,
    "star": lambda source, target, pegs: (source == 0) != (target == 0),
}


def recursion(disks, source=0, target=2, spare=1):
    if disks:
        yield from recursion(disks - 1, source, spare, target)
        yield disks, source, target
        yield from recursion(disks - 1, spare, target, source)


def distances(goal, pegs, rule):
    """The fewest moves from each position to the goal, by a search backwards from it."""
    names = [chr(ord("A") + peg) for peg in range(pegs)]
    found, queue = {goal: 0}, deque([goal])
    while queue:
        after = queue.popleft()
        tops = [after.rfind(name) for name in names]
        for target, top in enumerate(tops):
            for source in range(pegs):
                before = after[:top] + names[source] + after[top + 1 :]
                is_legal = tops[source] < top and RULES[rule](source, target, pegs)
                if is_legal and before not in found:
                    found[before] = found[after] + 1
                    queue.append(before)
    return found
