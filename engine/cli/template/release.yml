# Builds the game's four downloads. It runs for a tag such as v1.0, or from the Actions tab, and
# leaves the zips on the run's page. Cargo.toml must get nibbit from somewhere that GitHub can reach.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.download }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { download: windows, runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { download: macos, runner: macos-latest, target: aarch64-apple-darwin }
          # A program runs only on a Linux that is at least as new as the one that built it.
          - { download: linux, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { download: web, runner: ubuntu-latest, target: wasm32-unknown-unknown }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
          lfs: true
          persist-credentials: false

      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          rustup default stable

      - name: Install the cargo-nibbit that comes with the game's engine
        run: |
          engine=$(cargo metadata --format-version 1 | jq -j '.packages[] | select(.name == "nibbit") | .manifest_path')
          cargo install --locked --path "${engine%Cargo.toml}cli" --target-dir "$RUNNER_TEMP/tool"

      - name: Build for the desktop
        if: matrix.download != 'web'
        run: cargo nibbit bundle --target "$TARGET" --out downloads

      - name: Build for the web
        if: matrix.download == 'web'
        run: cargo nibbit web --out downloads

      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.download }}
          path: downloads/*.zip
          if-no-files-found: error
