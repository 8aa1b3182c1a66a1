# This workflow passes actionlint, but has never been run: .ci/run is what checks each commit.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
          rustup default stable

      - name: The crates and the command
        run: cargo test --locked --no-fail-fast

      - name: The Python package
        run: |
          python -m pip install -r .ci/requirements.txt ./crates/python
          python -m pytest crates/python/tests

      - name: The npm package
        working-directory: crates/js
        run: |
          npm ci
          npm run build
          node --test test/answers.test.js test/vectors.test.js
