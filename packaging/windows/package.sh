# shellcheck shell=bash disable=SC2154
# Sourced by packaging/build: the portable .zip and the per-user .msi, which needs WiX 5. Both are
# signed if WINDOWS_SIGN_COMMAND is set: a shell command, to which each file's path is added. Keys
# that Windows trusts live in a token or a cloud service, and each has a command of its own.

tree=$work/ziggurat

sign() {
  [[ -n ${WINDOWS_SIGN_COMMAND:-} ]] || return 0
  local file
  for file; do
    bash -c "$WINDOWS_SIGN_COMMAND \"\$1\"" sign "$(cygpath -aw "$file")"
  done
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
