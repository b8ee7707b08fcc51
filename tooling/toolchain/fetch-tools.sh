#!/usr/bin/env bash
# fetch-tools.sh NAME: installs one set of test tools into the per-user cache, once, and prints the
# folder that holds its programs. It needs no root and leaves the system as it is.
set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tooling/toolchain/setup.sh
. "$root/tooling/toolchain/setup.sh"

# unpack_debian PACKAGES PROGRAM...: copies programs from the distribution's packages into
# $folder, with apt state of its own.
unpack_debian() {
  folder=$KEELSON_TOOLS/$2
  [ ! -e "$folder/.complete" ] || return 0
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  mkdir -p lists/partial cache
  local options=(-o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Acquire::Languages=none)
  quietly apt-get "${options[@]}" update
  quietly apt-get "${options[@]}" download "$1"
  for package in *.deb; do dpkg -x "$package" unpacked; done
  mkdir -p "$folder"
  for program in "${@:2}"; do cp "$(find unpacked -type f -executable -name "$program")" "$folder"; done
  touch "$folder/.complete"
}

# Test files run side by side, and may ask for the same tools.
mkdir -p "$KEELSON_TOOLS"
exec 9>"$KEELSON_TOOLS/.$1.lock"
flock 9

case $1 in
  ignition) unpack_debian ignition ignition ignition-validate ;;
  # Before Debian 13 it is a part of prometheus.
  promtool) unpack_debian '~n^promtool$|~n^prometheus$' promtool ;;
  moto) folder=$(conda_prefix moto-5.1 moto=5.1 flask flask-cors)/bin ;;
  shellcheck) folder=$(conda_prefix shellcheck shellcheck)/bin ;;
  actionlint) folder=$(conda_prefix actionlint actionlint)/bin ;;
  helm) folder=$(conda_prefix helm kubernetes-helm)/bin ;;
  official-node)
    # conda-forge's Node is a shared library, and so cannot become a native executable.
    prefix=$KEELSON_TOOLS/official-node-26
    package=node-$(node --print 'process.platform + "-" + process.arch')
    folder=$prefix/node_modules/$package/bin
    [ -x "$folder/node" ] || quietly npm install --prefix "$prefix" "$package@26"
    ;;
  kubernetes) folder=$(kubernetes_prefix)/bin ;;
  *) fail "there are no tools called $1" ;;
esac
printf '%s\n' "$folder"
