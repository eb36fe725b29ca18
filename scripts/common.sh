# shellcheck shell=bash
# What the other scripts share: installing Debian packages, and building.

set -euo pipefail

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

compiler_packages=(
  ninja-build clang-22 lld-22 llvm-22-dev liblld-22-dev libpolly-22-dev zlib1g-dev libzstd-dev
  antlr4 libantlr4-runtime-dev libcli11-dev libfmt-dev libfast-float-dev libxxhash-dev
  libedit-dev libncurses-dev libbsd-dev libmd-dev
)
test_packages=(libgtest-dev libgmock-dev llvm-22 llvm-22-runtime valgrind chromium graphviz gdb git python3)

without_debian() {
  echo "The packages of Debian 12 are not to be had here. conda-forge has what it takes, without root:" >&2
  echo "  micromamba create -f $root/environment.yml && micromamba activate sheer" >&2
  exit 1
}

# install PACKAGE...: installs those that are missing, and says which.
install() {
  local package missing=() as_root=()
  # The environment of environment.yml has them all.
  [[ ! -x ${CONDA_PREFIX:-}/bin/antlr4 ]] || return 0
  command -v apt-get >/dev/null || without_debian
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update >&2 </dev/null || without_debian
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2 </dev/null || without_debian
}

# The Node.js packages of the linters, of the editors' tests, and of the extension for VS Code.
install_node_packages() {
  local folder
  for folder in "$root" "$root/editor/vscode"; do
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
      (cd "$folder" && npm ci --ignore-scripts --no-audit --no-fund) >&2
  done
}

# build_all [PRESET [OPTION...]]: builds the compiler, the tests and the benchmark, by default in build/.
# shellcheck disable=SC2120
build_all() {
  local preset=${1:-tests}
  install "${compiler_packages[@]}" "${test_packages[@]}"
  (cd "$root" && cmake --preset "$preset" --log-level=WARNING && cmake --build --preset "$preset" "${@:2}") >&2
}
