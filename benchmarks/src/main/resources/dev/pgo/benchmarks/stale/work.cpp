// Usage: work SEED MIX. Mix 1 has long strings and small integers, and mix 2 has arrays of floats and escapes.
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>
using nlohmann::json;

static unsigned long seed;
static int mix;

static int pick(int n) {
  seed = (seed * 1103515245 + 12345) % 2147483648;
  return seed / 65536 % n;
}

static json make(int depth) {
  int kind = pick(10);
  if (depth > 0 && kind < 6) {
    bool array = pick(10) < (mix == 1 ? 3 : 8);
    json node = array ? json::array() : json::object();
    for (int i = pick(8); i >= 0; i--) {
      if (array) node.push_back(make(depth - 1));
      else node["key" + std::to_string(pick(100))] = make(depth - 1);
    }
    return node;
  }
  if (kind == 9) return pick(2) == 0;
  if (pick(10) < (mix == 1 ? 6 : 2)) return std::string(mix == 1 ? pick(40) : pick(4), 'x') + (mix == 1 ? "" : "\n\"\xc3\xa9");
  if (pick(10) < (mix == 1 ? 8 : 2)) return pick(2000) - (mix == 1 ? 100 : 1500);
  return pick(30000) / 7.0;
}

static size_t weigh(const json &node) {
  size_t total = node.is_string() ? node.get_ref<const std::string &>().size() : 1;
  if (node.is_structured())
    for (const json &child : node) total += weigh(child);
  return total;
}

int main(int, char **argv) {
  seed = atoi(argv[1]);
  mix = atoi(argv[2]);
  size_t total = 0;
  for (int round = 0; round < 150; round++) {
    json document = make(5);
    for (int pass = 0; pass < 3; pass++) {
      json copy = json::parse(document.dump(mix == 1 ? -1 : 1));
      total += weigh(copy) + (copy == document);
    }
    total += json::to_cbor(document).size();
  }
  printf("%zu\n", total);
}
