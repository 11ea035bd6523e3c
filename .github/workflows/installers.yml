name: Installers

# Builds each system's installer, installs it, and converts with the installed program.
on:
  workflow_call:
    inputs:
      editions:
        description: A list in JSON, of plain and gpl
        type: string
        default: '["plain"]'

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
        edition: ${{ fromJSON(inputs.editions) }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"

      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libgtk-3-0t64 libxtst6 fonts-dejavu-core

      - name: Prepare Windows
        if: runner.os == 'Windows'
        run: dotnet tool install --global wix --version 5.0.2

      - name: Prepare macOS
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_PASSWORD }}
        run: |
          [[ -n $CERTIFICATE ]] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          echo "MACOS_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"

      - name: Build
        env:
          WINDOWS_SIGN_COMMAND: ${{ secrets.WINDOWS_SIGN_COMMAND }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
        run: packaging/build ${{ matrix.edition == 'gpl' && '--gpl' || '' }}

      - name: Try the archive, and install the .deb
        if: runner.os == 'Linux'
        run: |
          packaging/smoke-test packaging/target/dist/*.tar.gz
          sudo apt-get install -y ./packaging/target/dist/*.deb
          echo "INSTALLED=/usr/bin/ziggurat" >>"$GITHUB_ENV"

      - name: Try the archive, and install the .msi
        if: runner.os == 'Windows'
        run: |
          unzip -q packaging/target/dist/*.zip -d packaging/target/unpacked
          packaging/smoke-test packaging/target/unpacked/ziggurat/ziggurat.exe
          msiexec -i "$(cygpath -aw packaging/target/dist/*.msi)" -qn
          echo "INSTALLED=$(cygpath "$LOCALAPPDATA")/Programs/Ziggurat/ziggurat.exe" >>"$GITHUB_ENV"

      - name: Install from the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach packaging/target/dist/*.dmg -mountpoint "$RUNNER_TEMP/volume"
          ditto "$RUNNER_TEMP/volume/Ziggurat.app" /Applications/Ziggurat.app
          codesign --verify --deep /Applications/Ziggurat.app
          /Applications/Ziggurat.app/Contents/MacOS/Ziggurat --version
          echo "INSTALLED=/Applications/Ziggurat.app/Contents/app/ziggurat" >>"$GITHUB_ENV"

      - name: Try the installed program
        run: packaging/smoke-test "$INSTALLED" ${{ matrix.edition == 'gpl' && '--gpl' || '' }}

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}-${{ matrix.edition }}
          path: packaging/target/dist/*
          if-no-files-found: error
