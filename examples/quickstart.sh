#!/usr/bin/env bash
# A tour of pgo on a small shop, whose sale days differ from its weekdays. It prints each command and then runs it.
# Usage: examples/quickstart.sh [FOLDER]. The files go to FOLDER, by default target/quickstart in the checkout.
set -euo pipefail
examples="$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)"
work="${1:-$(dirname -- "$examples")/target/quickstart}"
# The launcher is at the top of a checkout, and in bin in the archive.
PATH="$(dirname -- "$examples"):$(dirname -- "$examples")/bin:${JAVA_HOME:+$JAVA_HOME/bin:}$PATH"

say() { printf '\n# %s\n' "$*"; }
run() {
  printf '$%s\n' "$(printf ' %q' "$@")"
  "$@"
}

pgo --version
mkdir -p -- "$work"
cd -- "$work"
rm -f profiles/2026-03-0[234].prof
javac -d classes "$examples"/shop/src/shop/*.java

say "Profile a weekday and a sale."
run pgo collect -o weekday.prof -- java -cp classes shop.Shop weekday
run pgo collect -o sale.prof -- java -cp classes shop.Shop sale

say "Where does a weekday's work go?"
run pgo show weekday.prof --top 5

say "What does a sale do differently, and would a compiler care?"
run pgo diff weekday.prof sale.prof

say "Blend three days into one steadier profile."
run pgo collect -o profiles/2026-03-02.prof --time 2026-03-02 -- java -cp classes shop.Shop weekday 2
run pgo collect -o profiles/2026-03-03.prof --time 2026-03-03 -- java -cp classes shop.Shop weekday 3
run pgo collect -o profiles/2026-03-04.prof --time 2026-03-04 -- java -cp classes shop.Shop sale 4
run pgo merge --blend-days 3

say "The same diff as a page, with source lines."
run pgo diff weekday.prof sale.prof --sources "$examples/shop/src" --format html -o diff.html
say "Open $PWD/diff.html in a browser."
