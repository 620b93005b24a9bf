#include <stdlib.h>
#include <string.h>

static int twice(int n) { return 2 * n; }
static int thrice(int n) { return 3 * n; }
int (*table[2])(int) = {twice, thrice};
_Alignas(64) char to[128];
char from[64];
volatile unsigned sink;

__attribute__((noinline)) void step(unsigned n, unsigned size, int shift) {
  memcpy(to + shift, from, size);
  sink = n % size;
  if (n % 4 == 0)
    sink = table[n % 40 == 0](n);
}

void never(void) { sink = 0; }

int main(int count, char **words) {
  int rounds = atoi(words[1]), size = atoi(words[2]), shift = atoi(words[3]);
  for (int n = 0; n < rounds; n++)
    step(n, n % 10 ? size : 3, shift);
  return 0;
}
