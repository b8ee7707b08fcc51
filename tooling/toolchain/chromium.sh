#!/usr/bin/env bash
# Prints the path of a Chromium: $CHROMIUM, one on PATH or, as root, Debian's, which it installs.
set -euo pipefail

for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome; do
  command -v "$name" && exit
done
if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
  echo "install Chromium, or set CHROMIUM to its path" >&2
  exit 1
fi
export DEBIAN_FRONTEND=noninteractive
apt-get -qq update >&2
apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends chromium fonts-dejavu-core >&2
command -v chromium
