"""Work out each move from its number alone."""

import sys

n = int(sys.argv[1] if len(sys.argv) > 1 else input())
pegs = "ABC" if n % 2 else "ACB"  # Pegs 0, 1 and 2.

for k in range(1, 2**n):
    cleared = k & (k - 1)  # k without its lowest 1.
    filled = k | (k - 1)  # k with 1s below that bit.
    disk = (k - cleared).bit_length()
    source = pegs[cleared % 3]
    target = pegs[(filled + 1) % 3]
    print(f"Move disk {disk} from {source} to {target}")
