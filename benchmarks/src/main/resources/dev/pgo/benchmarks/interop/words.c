/* Scores generated words. -DOLD builds yesterday's version, whose pick() has other branches. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noinline))

typedef unsigned (*scorer)(const char *, size_t);

KEEP static unsigned vowels(const char *word, size_t length) {
  unsigned found = 0;
  for (size_t i = 0; i < length; i++)
    if (strchr("aeiou", word[i])) found++;
  return found;
}

KEEP static unsigned doubles(const char *word, size_t length) {
  unsigned found = 0;
  for (size_t i = 1; i < length; i++)
    if (word[i] == word[i - 1]) found++;
  return found;
}

scorer scorers[] = {vowels, doubles};

KEEP unsigned pick(const char *word, size_t length, size_t limit) {
#ifndef OLD
  if (length == 7) return (unsigned)rand() % 3;
#endif
  if (length < 3) return 0;
  return scorers[length > limit](word, length);
}

int main(int argc, char **argv) {
  size_t limit = argc > 1 ? (size_t)atoi(argv[1]) : 8;
  char text[64], word[32];
  unsigned total = 0;
  for (size_t round = 0; round < 20000 * limit; round++) {
    size_t length = (size_t)rand() % 24;
    for (size_t i = 0; i < length; i++) text[i] = (char)('a' + rand() % 26);
    memcpy(word, text, length);
    total += pick(word, length, limit);
  }
  printf("%u\n", total);
  return 0;
}
