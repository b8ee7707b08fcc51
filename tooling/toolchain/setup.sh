# shellcheck shell=bash
# Sourced by tooling/dev, which sets $root. `prepare` brings tools, dependencies and the build up
# to date. It writes to stderr only, and when nothing is stale it costs a few file checks.
: "${root:?}"

NODE_PACKAGE='nodejs=26'
KUBERNETES_VERSION=1.34.3
ETCD_PACKAGE='etcd=3.4.16'

export KEELSON_TOOLS=${KEELSON_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/keelson}
export TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1
state=$root/.cache

say() { printf 'tooling/dev: %s\n' "$*" >&2; }
fail() {
  say "$@"
  exit 1
}

# Runs a command and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    fail "$1 failed"
  }
}

# conda_prefix NAME PACKAGE...: installs the packages once, and prints the folder that holds them.
conda_prefix() {
  local prefix=$KEELSON_TOOLS/$1 installer
  shift
  if [ ! -e "$prefix/.complete" ]; then
    installer=$(command -v micromamba || command -v mamba || command -v conda) ||
      fail "install micromamba (or mamba or conda), or put these on PATH: $*"
    say "installing $*"
    rm -rf "$prefix"
    quietly "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    touch "$prefix/.complete"
  fi
  printf '%s\n' "$prefix"
}

# adopt NAME PATH: makes PATH the toolchain's NAME.
adopt() { ln -sf "$2" "$state/bin/$1"; }

# found NAME PATTERN ARGS...: adopts the user's own NAME if `NAME ARGS` prints PATTERN.
found() {
  local name=$1 pattern=$2 candidate
  shift 2
  for candidate in "${KUBEBUILDER_ASSETS:+$KUBEBUILDER_ASSETS/$name}" "$(command -v "$name" || true)"; do
    if [ -x "$candidate" ] && [[ $(cd / && "$candidate" "$@" 2>/dev/null) =~ $pattern ]]; then
      adopt "$name" "$candidate"
      return
    fi
  done
  return 1
}

find_node() {
  found node '^v(2[6-9]|[3-9][0-9])\.' --version && return
  local prefix name
  prefix=$(conda_prefix node-26 "$NODE_PACKAGE")
  for name in node npm npx; do adopt "$name" "$prefix/bin/$name"; done
}

find_pnpm() {
  local version prefix
  version=$(sed -n 's/.*"packageManager": "pnpm@\([0-9.]*\).*/\1/p' "$root/package.json")
  found pnpm "^$version\$" --version && return
  prefix=$KEELSON_TOOLS/pnpm-$version
  if [ ! -x "$prefix/bin/pnpm" ]; then
    say "installing pnpm $version"
    PATH=$state/bin:$PATH quietly npm install --global --prefix "$prefix" "pnpm@$version"
  fi
  adopt pnpm "$prefix/bin/pnpm"
}

kubernetes_prefix() {
  conda_prefix "kubernetes-$KUBERNETES_VERSION" \
    "kubernetes-server=$KUBERNETES_VERSION" "kubernetes-client=$KUBERNETES_VERSION"
}

find_kubernetes() {
  local minor="v${KUBERNETES_VERSION%.*}\\." name prefix
  for name in kube-apiserver kube-controller-manager kubectl; do
    if [ $name = kubectl ]; then set -- version --client; else set -- --version; fi
    found $name "$minor" "$@" && continue
    prefix=$(kubernetes_prefix)
    adopt $name "$prefix/bin/$name"
  done
}

find_etcd() {
  # Streaming lists need etcd 3.5.13. conda-forge's older build serves everything else.
  found etcd 'Version: 3\.(5\.(1[3-9]|[2-9][0-9])|[6-9]\.)' --version && return
  local prefix=$KEELSON_TOOLS/etcd-debian-13
  if [ -x "$prefix/usr/bin/etcd" ] || "$root/tooling/toolchain/debian-etcd.sh" "$prefix" >/dev/null 2>&1; then
    adopt etcd "$prefix/usr/bin/etcd"
  elif ! found etcd 'Version: 3\.[45]\.' --version; then
    prefix=$(conda_prefix etcd-3.4 "$ETCD_PACKAGE")
    adopt etcd "$prefix/bin/etcd"
  fi
}

tools_are_current() {
  [ "$state/tools" -nt "${BASH_SOURCE[0]}" ] && [ "$state/tools" -nt "$root/package.json" ] &&
    [ "$(<"$state/tools")" = "$KEELSON_TOOLS:${KUBEBUILDER_ASSETS:-}" ] || return 1
  local link
  for link in "$state"/bin/*; do [ -x "$link" ] || return 1; done
}

# Folders count too, so that a deleted source file makes the build stale.
build_is_current() {
  [ -e "$state/built" ] && [ -e "$root/apps/operator/dist/keelson.js" ] &&
    [ -z "$(find "$root"/{packages,apps}/*/{src,package.json} "$root/tooling/presets"/*.* \
      "$root"/apps/operator/{build,chart,tsup.config.ts} "$root/pnpm-lock.yaml" \
      -newer "$state/built" -print -quit)" ]
}

use_tools() {
  if ! tools_are_current; then
    rm -rf "${state:?}/bin"
    mkdir -p "$state/bin" "$KEELSON_TOOLS"
    find_node
    find_pnpm
    find_kubernetes
    find_etcd
    printf '%s\n' "$KEELSON_TOOLS:${KUBEBUILDER_ASSETS:-}" >"$state/tools"
  fi
  export PATH=$state/bin:$root/node_modules/.bin:$PATH KUBEBUILDER_ASSETS=$state/bin
}

prepare() {
  # A command that tooling/dev started may call it again.
  [ "${KUBEBUILDER_ASSETS:-}" = "$state/bin" ] || use_tools
  if [ ! -d "$root/node_modules" ] || [ ! "$state/installed" -nt "$root/pnpm-lock.yaml" ]; then
    say "installing dependencies"
    quietly pnpm --dir "$root" install --frozen-lockfile
    touch "$state/installed"
  fi
  if ! build_is_current; then
    say "building"
    touch "$state/building"
    quietly pnpm --dir "$root" run build
    mv "$state/building" "$state/built"
  fi
}
