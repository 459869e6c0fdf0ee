name: Package

on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-22.04
            command: dist/Tagwire/tagwire
          - os: windows-latest
            command: dist/win-unpacked/tagwire.exe
          - os: macos-latest
            command: dist/mac-arm64/Tagwire.app/Contents/tagwire
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xauth libgtk-3-0 libnss3 libasound2 libgbm1 fonts-noto-cjk
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - run: node build/with-display.mjs build/package/smoke-test.mjs ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        with:
          name: tagwire-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.deb
            dist/*.exe
            dist/*.zip
            dist/*.dmg
