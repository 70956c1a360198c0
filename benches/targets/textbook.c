/* The usual program, as a baseline: the recursion, and a printf for each move. */
#include <stdio.h>
#include <stdlib.h>

static void move_tower(int disks, char from, char to, char via) {
    if (disks == 0) return;
    move_tower(disks - 1, from, via, to);
    printf("Move from %c to %c\n", from, to);
    move_tower(disks - 1, via, to, from);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    move_tower(atoi(argv[1]), 'A', 'C', 'B');
    return 0;
}
