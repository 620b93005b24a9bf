# Copy this to .github/workflows/work.yml, and put your own build and workload in place of the example shop's.
# Set the repository variable PGO_REPOSITORY to the owner/name of a copy of pgo.
name: Work
on: pull_request
permissions:
  contents: read

jobs:
  work:
    runs-on: ubuntu-latest
    steps:
      # The pull request merged into its base, so that both sides have the base's latest commits.
      - uses: actions/checkout@v4
        with:
          path: head
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PGO_REPOSITORY }}
          path: pgo
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      - name: Build both sides
        run: for side in base head; do javac -d "$side/classes" "$side"/examples/shop/src/shop/*.java; done
      - name: Compare their work
        run: PATH="$PWD/pgo:$PATH" pgo/examples/pull-request/check.sh base head java -cp classes shop.Shop
      - name: Show the report
        if: ${{ !cancelled() && hashFiles('pgo-check/comment.md') != '' }}
        run: cat pgo-check/comment.md >> "$GITHUB_STEP_SUMMARY"
