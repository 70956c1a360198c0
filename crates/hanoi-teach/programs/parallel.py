"""Cut the moves into chunks. Workers take one each,
and their results are printed in order."""

import sys
from multiprocessing import Pool


def work(n: int, chunk: range) -> list[tuple[int, str, str]]:
    """Each move follows from its number alone."""
    pegs = "ABC" if n % 2 else "ACB"
    moves = []
    for k in chunk:
        b = k & -k  # The value of the lowest 1 bit.
        moves.append((b.bit_length(), pegs[(k - b) % 3], pegs[(k + b) % 3]))
    return moves


if __name__ == "__main__":
    n = int(sys.argv[1] if len(sys.argv) > 1 else input())
    numbers, size = range(1, 2**n), (2**n + 3) // 4
    jobs = [(n, numbers[i * size : (i + 1) * size]) for i in range(4)]
    with Pool(4) as workers:
        for moves in workers.starmap(work, jobs):
            for disk, source, target in moves:
                print(f"Move disk {disk} from {source} to {target}")
