#!/bin/sh
# Installs those of the named Debian packages that are not installed yet.
set -eu

if ! command -v dpkg-query >/dev/null; then
  echo "This is not Debian. Install the equivalents of: $*" >&2
  exit 0
fi

for package; do
  shift
  case $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) in
  installed* | *' installed'*) ;;
  *) set -- "$@" "$package" ;;
  esac
done
[ $# -gt 0 ] || exit 0

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}
echo "Installing $*"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y -qq --no-install-recommends "$@"
