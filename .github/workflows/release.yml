# Builds the installers for all three systems. A tag such as v1.0.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: debian:12 # the app runs on systems about as old as the one that built it
      options: --privileged # the check mounts a clean Debian
    steps:
      - uses: actions/checkout@v7
      - name: Install the tools
        run: |
          apt-get update
          xargs -a packaging/debian-packages.txt apt-get install -y --no-install-recommends \
            ca-certificates python3-venv libpython3.11 debootstrap imagemagick weston xdotool
      - run: python3 packaging/build.py linux
      - run: python3 packaging/check.py linux
      - uses: actions/upload-artifact@v7
        with:
          name: installers-linux
          path: dist/*
          if-no-files-found: error

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - if: matrix.system == 'windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/check.py bundle
      - run: python packaging/build.py ${{ matrix.system }}
      - uses: actions/upload-artifact@v7
        with:
          name: installers-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows-and-macos]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the app's version
        run: ls dist/*-"${GITHUB_REF_NAME#v}"-Setup.exe
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
