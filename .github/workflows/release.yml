# This workflow passes actionlint, but has never been run. It builds the release files for a tag,
# attaches them to a draft release, and publishes the explorer page.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update -q && apt-get install -qy python3-venv
      - run: bash .ci/install && scripts/release dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-linux
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  others:
    strategy:
      matrix:
        include:
          - { os: macos-latest, target: aarch64-apple-darwin, program: tilebase }
          - { os: macos-latest, target: x86_64-apple-darwin, program: tilebase }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: tilebase.exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: The wheel
        run: |
          python -m pip install maturin
          maturin build --locked --release --strip --target "$TARGET" --manifest-path crates/python/Cargo.toml --out dist
      - name: The command
        run: |
          cargo build --locked --release --bin tilebase --target "$TARGET"
          tar -czf "dist/tilebase-${GITHUB_REF_NAME#v}-$TARGET.tar.gz" LICENSE-* -C "target/$TARGET/release" "$PROGRAM"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  draft:
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: linux
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
