// The test makes two versions: lines that end in "// old" are only in the first, and those with "// new" in the second.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))
static volatile int letters, digits, spaces, others;
static char copy[64];

APART static int twice(int x) { return 2 * x; }
APART static int halve(int x) { return x / 2; } // old
APART static int half_of(int x) { return x / 2; } // new
static int (*volatile steps[])(int) = {twice, halve}; // old
static int (*volatile steps[])(int) = {twice, half_of}; // new

APART static int checksum(const char *text, int length) { // new
  int sum = 0; // new
  for (int i = 0; i < length; i++) { // new
    if (text[i] == ' ') spaces++; // new
    sum += text[i] * 31; // new
  } // new
  return sum; // new
} // new

APART int scan(const char *text, int length) {
  int sum = 0;
  for (const char *at = text; *at; at++) {
    if (*at == '\a') abort(); // new
    if (*at >= 'a') letters++;
    else if (*at >= '0') digits = steps[*at == '7'](*at);
    else others += *at;
  }
  memcpy(copy, text, length);
  for (int i = 0; i < length; i++) { // old
    if (text[i] == ' ') spaces++; // old
    sum += text[i] * 31; // old
  } // old
  sum = checksum(text, length); // new
  return sum;
}

APART int report(int total) { // old
APART int print_total(int total) { // new
  if (total % 1000 == 7) puts("lucky");
  for (int digit = total; digit > 0; digit /= 10) others += digit % 10;
  return total > 99 ? total % 17 : total * 5 + letters;
}

APART void usage(const char *name) { // new
  for (; *name; name++) if (*name != '/') putchar(*name); // new
} // new

int main(int count, char **words) {
  const char *volatile text = count > 1 ? words[1] : "the quick brown fox 1717 jumps";
  int total = 0;
  for (int round = 0; round < 1000; round++) {
    total += report(scan(text, strlen(text))); // old
    total += print_total(scan(text, strlen(text))); // new
  }
  return total == 42;
}

// Most of a program is the same from one day to the next.
#define SAME(n) int same##n(int x) { return x * n; }
SAME(2) SAME(3) SAME(5) SAME(7) SAME(11) SAME(13) SAME(17) SAME(19) SAME(23) SAME(29) SAME(31) SAME(37)
