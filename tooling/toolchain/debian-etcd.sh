#!/usr/bin/env bash
# Unpacks Debian 13's etcd into the folder $1, without root and without touching the system's apt
# state. It uses the machine's own Debian mirror and keys, so it fails on other systems.
set -euo pipefail

# shellcheck disable=SC2016 # apt expands these
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >sources.list
options=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Acquire::Languages=none)
apt-get "${options[@]}" update
apt-get "${options[@]}" download etcd-server/trixie
dpkg -x etcd-server_*.deb unpacked
unpacked/usr/bin/etcd --version
rm -rf "$1"
mv unpacked "$1"
