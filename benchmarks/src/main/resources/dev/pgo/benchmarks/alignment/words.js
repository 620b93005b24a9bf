function Word(text) {
  this.text = text;
  this.count = 0;
}
Word.prototype.weight = function () {
  return this.count * Math.log(1 + this.text.length);
};

var seed = 1, words = {}, lines = [];
for (var i = 0; i < 1500; i++) {
  var line = [];
  for (var j = 0; j < 8; j++) {
    seed = (seed * 75 + 74) % 65537;
    line.push((seed % 900).toString(36) + (j % 3 ? "" : "ing"));
  }
  lines.push(line.join(" "));
}
lines.forEach(function (line) {
  line.replace(/ing\b/g, "").split(" ").forEach(function (text) {
    (words[text] || (words[text] = new Word(text))).count++;
  });
});
var ranked = Object.keys(words).map(function (key) { return words[key]; });
ranked.sort(function (a, b) { return b.weight() - a.weight(); });
print(JSON.parse(JSON.stringify(ranked)).length);
