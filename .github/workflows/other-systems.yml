# The README's own commands. These two jobs have never been run, so nothing waits for them.
name: Other systems

on: [push, pull_request]

permissions:
  contents: read

jobs:
  learner:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install uv
      - run: uv run pytest
