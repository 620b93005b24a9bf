// A document store on nlohmann/json. Usage: documents SEED COUNT..., with one count for each job in `jobs`.
// Lines that start with "//+" are the edit.
#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

using nlohmann::json;

static unsigned long long state;
static unsigned checksum;

static int below(int bound) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return static_cast<int>((state >> 33) % bound);
}

void digest(const std::string &text) {
  for (char c : text) {
//+    if (c == ' ') continue;
    checksum = checksum * 31 + c;
  }
}

static std::string word() {
  std::string text;
  for (int left = 2 + below(14); left > 0; left--) text += static_cast<char>('a' + below(26));
  if (below(12) == 0) text += below(2) ? "\n\"" : "\xc3\xa9";
  return text;
}

static json value(int depth) {
  switch (depth == 0 ? 6 : below(depth < 4 ? 8 : 5)) {
    case 0: return below(100000) - 500;
    case 1: return below(1000000) / 997.0;
    case 2: return below(3) ? json(below(2) == 0) : json();
    case 3:
    case 4: return word();
    case 5: {
      json list = json::array();
      for (int left = below(9); left > 0; left--) list.push_back(value(depth + 1));
      return list;
    }
    default: {
      json object = json::object();
      for (int left = 1 + below(7); left > 0; left--) object[word()] = value(depth + 1);
      return object;
    }
  }
}

static void parse(const json &document) {
  std::string text = document.dump();
  for (int i = 0; i < 3; i++) checksum += json::parse(text).size();
}

static void print(const json &document) {
  for (int indent = 1; indent <= 4; indent++) digest(document.dump(indent));
}

static void copy(const json &document) {
  for (int i = 0; i < 3; i++) checksum += json(document) == document;
}

static void flatten(const json &document) {
  json flat = document.flatten();
  for (const auto &entry : flat.items()) digest(entry.key());
}

static void validate(const json &document) {
  std::string text = document.dump(2, ' ', true);
  for (int i = 0; i < 4; i++) checksum += json::accept(text);
}

static void pack(const json &document) {
  for (int i = 0; i < 8; i++) checksum += json::to_cbor(document).size();
}

static void (*const jobs[])(const json &) = {parse, print, copy, flatten, validate, pack};

int main(int argc, char **argv) {
  state = std::strtoull(argv[1], nullptr, 10);
  for (int job = 0; job + 2 < argc; job++) {
    for (int left = std::atoi(argv[job + 2]); left > 0; left--) jobs[job](value(0));
  }
  std::printf("%u\n", checksum);
}
