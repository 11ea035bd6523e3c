#!/bin/sh
# Runs Maven on JDK 25, whichever Java is the machine's default.
set -eu

root=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=config/find-jdk.sh
. "$root/config/find-jdk.sh"

if [ -x "${MAVEN_HOME:-}/bin/mvn" ] && [ -n "${MAVEN_HOME:-}" ]; then
  maven=$MAVEN_HOME/bin/mvn
elif ! maven=$(command -v mvn); then
  echo "Building Ziggurat needs Maven 3.8 or later: install it with 'sudo apt install maven'," \
    "'sudo dnf install maven' or 'brew install maven', or point MAVEN_HOME at a copy." >&2
  exit 1
fi

export JAVA_HOME="$jdk"
# Maven's own libraries use both, and JDK 25 would warn of each at every start.
export MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}"
exec "$maven" "$@"
