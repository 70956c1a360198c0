// Work out each move from its number alone.
#include <stdio.h>

int main(int argc, char **argv) {
    int n;
    int found = argc > 1 ? sscanf(argv[1], "%d", &n) : scanf("%d", &n);
    if (found != 1 || n < 0 || n > 30) {
        fputs("Give a number of disks, from 0 to 30.\n", stderr);
        return 1;
    }
    const char *pegs = n % 2 ? "ABC" : "ACB"; // Pegs 0, 1 and 2.
    for (int k = 1; k < 1 << n; k++) {
        int cleared = k & (k - 1); // k without its lowest 1.
        int filled = k | (k - 1);  // k with 1s below that bit.
        int disk = 1;
        while ((k - cleared) >> disk) disk++;
        char from = pegs[cleared % 3];
        char to = pegs[(filled + 1) % 3];
        printf("Move disk %d from %c to %c\n", disk, from, to);
    }
}
