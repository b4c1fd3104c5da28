name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The public interfaces are compared with the released commit.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      # A fixed toolchain, since each new clippy brings new warnings.
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: bash .ci/run
