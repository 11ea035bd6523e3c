# shellcheck shell=bash disable=SC2154
# Sourced by packaging/build: the portable archive and the .deb. Neither needs jpackage.

tree=$work/$name
mkdir -p "$tree"
link_runtime "$tree/runtime"
stage_app "$tree/app"
install -m 755 packaging/launcher "$tree/app/ziggurat"
ln -s app/ziggurat "$tree/ziggurat"
make_startup_cache "$tree/runtime" "$tree/app"

share=$tree/share
install -Dm 644 -t "$share/applications" packaging/linux/ziggurat.desktop
install -Dm 644 -t "$share/mime/packages" packaging/linux/ziggurat.xml
install -Dm 644 -t "$share/icons/hicolor/scalable/apps" icons/ziggurat.svg
for side in 16 32 48 64 128 256 512; do
  install -Dm 644 "icons/ziggurat-$side.png" "$share/icons/hicolor/${side}x$side/apps/ziggurat.png"
done
mkdir -p "$share/man/man1" "$share/bash-completion/completions"
"$tree/ziggurat" manual | gzip -9n >"$share/man/man1/ziggurat.1.gz"
"$tree/ziggurat" completion >"$share/bash-completion/completions/ziggurat"
install -m 755 packaging/linux/add-to-menu "$tree"
chmod -R u+w,go+rX,go-w "$tree"
tar -czf "$dist/$name.tar.gz" -C "$work" --owner=0 --group=0 "$name"

# It has no scripts: dpkg's triggers refresh the menus, icons and MIME types.
make_deb() {
  local root=$work/deb package=ziggurat other=ziggurat-gpl
  if $gpl; then package=ziggurat-gpl other=ziggurat; fi
  mkdir -p "$root"/{DEBIAN,usr/bin,usr/lib/ziggurat}
  cp -al "$tree"/{app,runtime} "$root/usr/lib/ziggurat"
  cp -al "$share" "$root/usr"
  ln -s ../lib/ziggurat/app/ziggurat "$root/usr/bin/ziggurat"
  mkdir -p "$root/usr/share/doc/$package"
  {
    if $gpl; then cat packaging/gpl-notice.txt && echo; fi
    cat LICENSE && echo && cat "$tree/app/licences/third-party.txt"
  } >"$root/usr/share/doc/$package/copyright"
  {
    echo "Package: $package"
    echo "Version: $version"
    echo "Architecture: ${processor/x64/amd64}"
    echo "Installed-Size: $(du -sk "$root/usr" | cut -f1)"
    echo "Conflicts: $other"
    cat packaging/linux/control
    if $gpl; then echo " This edition carries Bio-Formats and n5-zarr, and is under the GPL."; fi
  } >"$root/DEBIAN/control"
  dpkg-deb --root-owner-group -Zxz -z2 --build "$root" "$dist/$name.deb" >/dev/null
}

if ! $portable; then
  if command -v dpkg-deb >/dev/null; then
    make_deb
  else
    echo "No .deb was made, since dpkg-deb is not installed." >&2
  fi
fi
