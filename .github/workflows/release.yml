# Pushing a tag such as v1.2.0 builds that release's files, and makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pi:
    name: The packages and the image
    runs-on: ubuntu-24.04-arm
    env:
      BASE_URL: https://downloads.raspberrypi.com/raspios_lite_arm64/images/raspios_lite_arm64-2026-10-06/2026-10-06-raspios-trixie-arm64-lite.img.xz
      BASE_SHA256: 483db18a48da399b5b7022ffae9a07bc6d99daab30e593aedac09b69ff422843
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - name: Install the tools
        run: sudo apt-get update && sudo apt-get install -y fdisk lintian mtools python3-venv
      - name: Build the packages
        run: make deb && lintian --profile debian --fail-on error dist/*.deb
      - name: Fetch Raspberry Pi OS Lite
        run: |
          curl --fail --location --retry 3 --output "$RUNNER_TEMP/base.img.xz" "$BASE_URL"
          echo "$BASE_SHA256  $RUNNER_TEMP/base.img.xz" | sha256sum --check
      - name: Build the image
        run: >
          sudo make image BASE="$RUNNER_TEMP/base.img.xz"
          DOWNLOAD_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: pi
          path: dist/
          compression-level: 0
          if-no-files-found: error

  hardware:
    name: The circuit board and the case
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - name: Install the tools
        run: |
          # shellcheck disable=SC2016  # apt fills it in
          mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sed -n 1p)
          echo "deb $mirror bookworm-backports main" >/etc/apt/sources.list.d/backports.list
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make openscad python3 zip
          apt-get install -y --no-install-recommends -t bookworm-backports kicad kicad-footprints kicad-symbols
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check the board, and make its files and the case's
        run: |
          make board stl
          zip --junk-paths "dist/blabbox-${GITHUB_REF_NAME#v}-board.zip" dist/board/*
          zip --junk-paths "dist/blabbox-${GITHUB_REF_NAME#v}-case.zip" build/*.stl hardware/pictures/lid-sheet.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: hardware
          path: dist/*.zip
          if-no-files-found: error

  apps:
    name: The app for ${{ matrix.system }}
    strategy:
      matrix:
        include:
          # Debian 12, with its Wine, is where these two have been checked.
          - {system: linux, runner: ubuntu-24.04, container: "debian:12", tools: binutils}
          - {system: windows, runner: ubuntu-24.04, container: "debian:12", tools: wine wine64}
          - {system: macos, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - name: Install the tools
        if: matrix.container
        run: >
          apt-get update && apt-get install -y --no-install-recommends
          ca-certificates git make python3-venv ${{ matrix.tools }}
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build the app
        run: make app-${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: app-${{ matrix.system }}
          path: dist/
          compression-level: 0
          if-no-files-found: error

  # It takes the artifacts of every job that it needs.
  release:
    name: The release, with checksums
    needs: [pi, hardware, apps]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Write the checksums
        run: (cd dist && sha256sum -- *) >SHA256SUMS
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          --title "Blabbox ${GITHUB_REF_NAME#v}" dist/* SHA256SUMS
