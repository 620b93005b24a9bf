// Usage: app [ADDS MULTIPLIES DIGITS]. Without arguments it is the benchmark, which only adds.
#include <stdio.h>
#include <stdlib.h>

unsigned add(unsigned sum, unsigned i) { return sum + i; }
unsigned multiply(unsigned sum, unsigned i) { return sum * (i | 1); }
unsigned (*operations[])(unsigned, unsigned) = {add, multiply};

__attribute__((noinline)) unsigned fold(int operation, unsigned times) {
  unsigned sum = 1;
  for (unsigned i = 0; i < times; i++) sum = operations[operation](sum, i);
  return sum;
}

__attribute__((noinline)) unsigned digits(unsigned number) {
  unsigned count = 1;
  while (number /= 10) count++;
  return count;
}

int main(int argc, char **argv) {
  unsigned sum = fold(0, argc > 3 ? atoi(argv[1]) : 200000) + fold(1, argc > 3 ? atoi(argv[2]) : 0);
  for (int i = argc > 3 ? atoi(argv[3]) : 0; i > 0; i--) sum += digits(i);
  printf("%u\n", sum);
}
