# shellcheck shell=bash disable=SC2154
# Sourced by packaging/build: the portable .zip and the per-user .msi, which needs WiX 5. Both are
# signed if WINDOWS_CERTIFICATE names a .pfx file, and WINDOWS_PASSWORD is its password.

tree=$work/ziggurat

sign() {
  [[ -n ${WINDOWS_CERTIFICATE:-} ]] || return 0
  local tools=("/c/Program Files (x86)/Windows Kits/10/bin/"*/x64/signtool.exe)
  "${tools[-1]}" sign -fd sha256 -td sha256 -tr http://timestamp.digicert.com \
    -f "$WINDOWS_CERTIFICATE" -p "${WINDOWS_PASSWORD:-}" "$@"
}

# Neither a .zip nor an .msi keeps dates exactly, so the start-up cache is only the JDK's own.
link_runtime "$work/runtime" --generate-cds-archive
# A Windows program either has a console or has none, so there are two.
make_launchers --name ziggurat --app-version "$version" --icon icons/ziggurat.ico --win-console \
  --add-launcher "Ziggurat Window=packaging/windows/window.properties"
stage_app "$tree/app"
launcher_settings "$tree/app" | tee "$tree/app/ziggurat.cfg" >"$tree/app/Ziggurat Window.cfg"
chmod u+w "$tree"/*.exe
sign "$tree"/*.exe
"$jdk/bin/jar" --create --no-manifest --file "$dist/$name.zip" -C "$work" ziggurat

if ! $portable; then
  wix build packaging/windows/ziggurat.wxs -arch x64 -pdbtype none -o "$dist/$name.msi" \
    -bindpath "tree=$(cygpath -aw "$tree")" -d "Version=$version" \
    -d "Endings=$(IFS=';' && echo "${endings[*]}")"
  sign "$dist/$name.msi"
fi
