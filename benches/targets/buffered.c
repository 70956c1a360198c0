/* The recursion and the closed form in ordinary C, doing what the workload `generate` does: four-byte
   moves go into an 8 KB buffer. It prints the sum of the last disk in each buffer, to be checked.
   Usage: buffered recursive|bitwise DISKS */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 2048 };
static uint32_t moves[ROOM];
static uint32_t *slot = moves;
static uint64_t sum;

static void put(uint32_t disk, uint32_t from, uint32_t to) {
    *slot++ = disk << 10 | from << 5 | to;
    if (slot < moves + ROOM) return;
    /* The compiler must assume that the whole buffer is read. */
    __asm__ volatile("" : : "r"(moves) : "memory");
    sum += moves[ROOM - 1] >> 10;
    slot = moves;
}

static void move_tower(uint32_t disks, uint32_t from, uint32_t to, uint32_t via) {
    if (disks == 0) return;
    move_tower(disks - 1, from, via, to);
    put(disks, from, to);
    move_tower(disks - 1, via, to, from);
}

static void count_moves(uint32_t disks) {
    for (uint64_t k = 1; k >> disks == 0; k++)
        put(__builtin_ctzll(k) + 1, (k & (k - 1)) % 3, ((k | (k - 1)) + 1) % 3);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    if (strcmp(argv[1], "recursive") == 0) move_tower(atoi(argv[2]), 0, 2, 1);
    else count_moves(atoi(argv[2]));
    printf("%llu\n", (unsigned long long)sum);
    return 0;
}
