"""A letter is a way from peg to peg. Each round puts
two letters for one, and n rounds spell the moves."""

import sys

RULE = {
    "ab": ("ab", "ac"), "ba": ("ab", "ca"),
    "bc": ("ca", "cb"), "cb": ("ca", "bc"),
    "ca": ("bc", "ba"), "ac": ("bc", "ab"),
}

n = int(sys.argv[1] if len(sys.argv) > 1 else input())
peg = dict(zip("abc", "ACB" if n % 2 else "ABC"))

word = [("ab", 1)]  # Each letter, with its disk.
for _ in range(n):
    old, word = word, []
    for letter, disk in old:
        first, second = RULE[letter]
        word += [(first, 1), (second, disk + 1)]

for letter, disk in word[:-1]:  # The last is spare.
    source, target = peg[letter[0]], peg[letter[1]]
    print(f"Move disk {disk} from {source} to {target}")
