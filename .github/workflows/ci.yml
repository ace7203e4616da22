name: CI

on:
  push:
    branches: [main]
  pull_request:

jobs:
  check:
    # .ci/run takes qemu-system-riscv32 from qemu-system-misc, which later releases have split.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      # Sizes and instruction counts are exact only for one compiler.
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ishigaki
          key: ${{ runner.os }}-${{ hashFiles('**/Cargo.lock') }}
      - run: bash .ci/run
