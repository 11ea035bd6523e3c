# shellcheck shell=sh
# Sourced by ./mvnw and ./ziggurat. Sets $jdk to the home of a JDK 25, or exits saying how to get one.

is_jdk_25() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while read -r line; do
    case $line in JAVA_VERSION=\"25[.\"]*) return 0 ;; JAVA_VERSION=*) break ;; esac
  done <"$1/release"
  return 1
}

find_jdk() {
  for jdk in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${CONDA_PREFIX:-}/lib/jvm"; do
    is_jdk_25 "$jdk" && return 0
  done
  jdk=$(command -v javac) && jdk=$(readlink -f "$jdk") && jdk=${jdk%/bin/javac} && is_jdk_25 "$jdk"
}

if ! find_jdk; then
  echo "Ziggurat needs JDK 25, and none was found: install Temurin 25 from https://adoptium.net," \
    "or point JAVA_HOME at a JDK 25 that you have." >&2
  exit 1
fi
