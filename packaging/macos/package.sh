# shellcheck shell=bash disable=SC2154
# Sourced by packaging/build: Ziggurat.app in a .dmg. It is signed if MACOS_IDENTITY names a
# Developer ID in the keychain, and notarised if APPLE_ID, APPLE_TEAM and APPLE_PASSWORD are set too.

bundle=$work/Ziggurat.app
app=$bundle/Contents/app
runtime=$bundle/Contents/runtime
plist=$bundle/Contents/Info.plist

# Apple silicon runs nothing unsigned, so without an identity the signature is ad hoc.
sign() {
  if [[ -n ${MACOS_IDENTITY:-} ]]; then
    codesign --force --sign "$MACOS_IDENTITY" --timestamp --options runtime \
      --entitlements packaging/macos/entitlements.plist "$@"
  else
    codesign --force --sign - "$@"
  fi
}

# The notary looks inside jars.
sign_libraries_in() {
  local jar=$1 entry
  for entry in $(unzip -Z1 "$jar" | grep -E '\.(dylib|jnilib)$' || true); do
    unzip -qo "$jar" "$entry" -d "$work"
    sign "$work/$entry"
    "$jdk/bin/jar" --update --file "$jar" -C "$work" "$entry"
  done
}

link_runtime "$work/runtime"
# jpackage refuses a version that starts with 0, so the real one is put in afterwards.
make_launchers --name Ziggurat --app-version 1 --icon icons/ziggurat.icns \
  --mac-package-identifier org.ziggurat.app --mac-app-category education
plutil -replace CFBundleVersion -string "$version" "$plist"
plutil -replace CFBundleShortVersionString -string "$version" "$plist"
# "Alternate" offers the program under "Open With" and leaves each type's default alone.
quoted=$(printf '"%s",' "${endings[@]}")
plutil -replace CFBundleDocumentTypes -json '[
  {"CFBundleTypeName": "Microscopy image", "CFBundleTypeRole": "Viewer",
   "LSHandlerRank": "Alternate", "CFBundleTypeExtensions": ['"${quoted%,}"']},
  {"CFBundleTypeName": "Folder", "CFBundleTypeRole": "Viewer",
   "LSHandlerRank": "None", "LSItemContentTypes": ["public.folder"]}]' "$plist"

stage_app "$app"
install -m 755 packaging/launcher "$app/ziggurat"
if [[ -n ${MACOS_IDENTITY:-} ]]; then
  while read -r jar; do sign_libraries_in "$jar"; done < <(find "$app" -name '*.jar')
fi
make_startup_cache "$runtime/Contents/Home" "$app"
launcher_settings "$app" >"$app/Ziggurat.cfg"

chmod -R u+w "$bundle"
while read -r file; do
  if [[ $(file -b "$file") == Mach-O* ]]; then sign "$file"; fi
done < <(find "$runtime/Contents/Home" -type f)
sign "$runtime"
sign "$bundle"

mkdir "$work/volume"
mv "$bundle" "$work/volume"
if $portable; then
  ditto -c -k --keepParent "$work/volume/Ziggurat.app" "$dist/$name.zip"
else
  ln -s /Applications "$work/volume/Applications"
  hdiutil create -quiet -ov -volname Ziggurat -format ULMO -srcfolder "$work/volume" "$dist/$name.dmg"
  if [[ -n ${MACOS_IDENTITY:-} && -n ${APPLE_ID:-} ]]; then
    codesign --sign "$MACOS_IDENTITY" --timestamp "$dist/$name.dmg"
    xcrun notarytool submit "$dist/$name.dmg" --wait \
      --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM" --password "$APPLE_PASSWORD"
    xcrun stapler staple "$dist/$name.dmg"
  fi
fi
