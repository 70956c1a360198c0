"""Count in Gray code. The one bit that flips names the
disk, which goes one peg further round its circle."""

import sys


def gray(k: int) -> int:
    return k ^ (k >> 1)


n = int(sys.argv[1] if len(sys.argv) > 1 else input())
place = [0] * (n + 1)  # Of each disk, on its circle.

for k in range(1, 2**n):
    flipped = gray(k - 1) ^ gray(k)
    disk = flipped.bit_length()
    # Disks n, n - 2, ... go one way, the rest the other.
    circle = "ABC" if (n - disk) % 2 else "ACB"
    source = circle[place[disk]]
    place[disk] = (place[disk] + 1) % 3
    target = circle[place[disk]]
    print(f"Move disk {disk} from {source} to {target}")
