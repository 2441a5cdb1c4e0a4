# shellcheck shell=bash
# Puts the tools that a script needs on PATH, installing what is missing into the user's cache folder.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/strscope"
wasm_target=wasm32-unknown-unknown
# conda-forge has no wasm target for 1.95, the oldest Rust that builds this project.
conda_rust=1.96.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

# from_conda FOLDER PACKAGE...
from_conda() {
  local prefix="$cache/$1"
  shift
  if [[ ! -e $prefix/.complete ]]; then
    has micromamba || fail "Missing: $*. Install that yourself, or install micromamba so that this script can."
    echo "Installing $* into $prefix" >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    touch "$prefix/.complete"
  fi
  PATH="$prefix/bin:$PATH"
}

# from_cargo COMMAND FOLDER CARGO-INSTALL-ARGUMENT...
from_cargo() {
  local prefix="$cache/$2"
  [[ -x $prefix/bin/$1 ]] || cargo install --locked --root "$prefix" "${@:3}"
  PATH="$prefix/bin:$PATH"
}

# from_apt PACKAGE...
from_apt() {
  local sudo=()
  has apt-get || fail "Missing: $*. Install that with your system's package manager."
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2 || true # One unreachable source must not hide the others.
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

rust_is_recent() {
  local wanted
  wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  has rustc && printf '%s\n' "$wanted" "$(rustc --version | cut -d' ' -f2)" | sort --check=quiet --version-sort
}

rust_has_wasm() { [[ -d $(rustc --print target-libdir --target "$wasm_target") ]]; }

use_conda_rust() { from_conda "rust-$conda_rust" "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust"; }

need_rust() { rust_is_recent || use_conda_rust; }

need_wasm_rust() {
  if rust_is_recent && rust_has_wasm; then return; fi
  if [[ ! -e $cache/rust-$conda_rust/.complete ]] && rust_is_recent && has rustup; then
    if rustup target add "$wasm_target" 2>/dev/null; then return; fi
  fi
  use_conda_rust
}

need_web_tools() {
  need_wasm_rust
  if ! has trunk || ! has wasm-opt; then
    if has micromamba; then
      from_conda web-tools trunk binaryen
    else
      has trunk || from_cargo trunk trunk trunk
      has wasm-opt || from_cargo wasm-opt wasm-opt wasm-opt
    fi
  fi
  if ! has esbuild && has micromamba; then from_conda esbuild esbuild; fi
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    from_cargo wasm-bindgen "wasm-bindgen-$version" wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen
  fi
}

need_node_packages() {
  has npm || from_conda node nodejs
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

need_linters() {
  has shellcheck || from_conda shellcheck shellcheck
  has ruff || from_conda ruff ruff
}

need_site_generators() {
  has hugo || from_conda hugo hugo
  has mdbook || from_conda mdbook mdbook
  has unzip || from_conda unzip unzip
}

need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! has chromium && ! has chromium-browser && ! has google-chrome; then
    from_apt chromium
  fi
  # Without these fonts, the layout tests would measure empty boxes.
  if has apt-get && ! dpkg --status fonts-noto-cjk fonts-noto-color-emoji >/dev/null 2>&1; then
    from_apt fonts-noto-cjk fonts-noto-color-emoji
  fi
}

need_reference_tools() {
  has micromamba || fail "The real interpreters come from conda-forge: install micromamba."
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || from_conda python python
  if ! has cc || ! has readelf || ! has gdb; then from_apt gcc libc6-dev binutils gdb; fi
}
