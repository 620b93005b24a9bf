// Has every kind of value site, a static function, and calls into code that is not instrumented.
// With -DLIBRARY it is the shared library. It runs 600 rounds for each word of its command line.
extern "C" int toupper(int), tolower(int), library(int);
extern "C" void *memcpy(void *, const void *, __SIZE_TYPE__);

#define CALLED __attribute__((noinline))

#ifdef LIBRARY
CALLED static int halve(int n) { return n / 2; }
static int (*volatile step)(int) = halve;
int library(int n) { return n % 4 ? n : step(n); }
#else
struct Shape { virtual int area(int) const = 0; };
struct Square : Shape { int area(int n) const override { return n * n; } };
struct Strip : Shape { int area(int n) const override { return n > 9 && n % 2 ? n : 9; } };

CALLED static int twice(int n) { return 2 * n; }
int (*steps[])(int) = {twice, toupper, twice, tolower, twice, toupper};
char from[64], to[64];
volatile int sink;

CALLED int measure(const Shape &shape, int n) { return shape.area(n); }
CALLED void copy(int size) { memcpy(to, from, size); }
CALLED int never(int n) { return steps[n](n); }

int main(int words, char **) {
  Square square;
  Strip strip;
  for (int i = 0; i < 600 * words; i++) {
    sink = i % 3 ? measure(square, i) : measure(strip, i);
    sink = steps[i % 6](i % 128) + library(i);
    copy(i % 5 ? 8 : 3);
  }
  return words > 99 ? never(words) : 0;
}
#endif
