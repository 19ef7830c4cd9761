name: Check and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Every check, on the oldest Python
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  systems:
    name: Test and build for ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only where the C library is as new as the builder's.
          - { system: Linux, runner: ubuntu-22.04, product: Battlemat }
          - { system: Windows, runner: windows-latest, product: Battlemat }
          - { system: macOS, runner: macos-latest, product: Battlemat.app }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py test
      - run: python run.py build
      # An artifact's own zip would lose links, and which files may be run.
      - name: Pack the build
        if: runner.os != 'Windows'
        run: tar -czf Battlemat.tar.gz -C dist ${{ matrix.product }}
      - uses: actions/upload-artifact@v5
        with:
          name: Battlemat-${{ matrix.system }}
          path: ${{ runner.os == 'Windows' && 'dist' || 'Battlemat.tar.gz' }}
          if-no-files-found: error
