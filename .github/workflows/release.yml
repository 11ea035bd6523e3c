name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -qxF "  <version>${GITHUB_REF_NAME#v}</version>" pom.xml

  test:
    needs: version
    uses: ./.github/workflows/ci.yml

  package:
    needs: test
    uses: ./.github/workflows/installers.yml
    with:
      editions: '["plain", "gpl"]'
    secrets: inherit

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Write checksums, and sign them if there is a key
        env:
          KEY: ${{ secrets.GPG_KEY }}
          PASSWORD: ${{ secrets.GPG_PASSWORD }}
        run: |
          sha256sum ziggurat-* >SHA256SUMS
          [[ -n $KEY ]] || exit 0
          gpg --batch --import <<<"$KEY"
          gpg --batch --pinentry-mode loopback --passphrase-fd 0 --armor --detach-sign SHA256SUMS <<<"$PASSWORD"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            Files named ziggurat-gpl carry Bio-Formats and n5-zarr, and are under the GNU General
            Public License, version 3. In the others, Ziggurat is under the BSD 2-Clause licence.
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Ziggurat ${GITHUB_REF_NAME#v}" --notes "$NOTES" ./*
