# Copy this to .github/workflows/work.yml in a Maven project, and fill in PGO_REPOSITORY.
# It uses no variables, secrets or write permissions, since a pull request from a fork gets none.
name: Work
on: pull_request
permissions:
  contents: read

env:
  PGO_REPOSITORY: OWNER/pgo # A public copy of pgo.

jobs:
  work:
    runs-on: ubuntu-latest
    steps:
      # This is the pull request merged into its base branch. A depth of 2 fetches the merge's parents too.
      - uses: actions/checkout@v4
        with:
          path: head
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.PGO_REPOSITORY }}
          path: pgo
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
          cache: maven
      # The event's base.sha can be older than the merge, and would blame the pull request for other people's commits.
      - name: Check out the merge's first parent
        run: git -C head worktree add --detach ../base HEAD^1
      - name: Compare the work of each test
        run: PATH="$PWD/pgo:$PATH" pgo/examples/pull-request/check.sh --tests base head mvn --batch-mode -Dmaven.test.failure.ignore test
      - name: Show the report
        if: ${{ !cancelled() && hashFiles('pgo-check/comment.md') != '' }}
        run: cat pgo-check/comment.md >> "$GITHUB_STEP_SUMMARY"
