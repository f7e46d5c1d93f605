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
    timeout-minutes: 90
    # Debian with the minimum Rust version, as root, which is what .ci/run expects.
    container:
      image: rust:1.95-bookworm
      # Docker's defaults deny the namespaces that the sandbox's tests need.
      options: --privileged
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The checkout belongs to the runner's user, so git would refuse it to the container's root.
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The runner's Ubuntu denies them to an ordinary user too.
      - run: echo 0 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run
