# shellcheck shell=bash
# Puts the tools that a script needs on PATH, installing what is missing into the user's cache folder.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/strscope"
wasm_target=wasm32-unknown-unknown
# conda-forge has no wasm target for 1.95, the oldest Rust that builds this project.
conda_rust=1.96.0
# The oldest release of each tool that is known to work. A distribution's own may be older.
oldest_trunk=0.21.14
oldest_wasm_opt=117
oldest_wasm_split=121
oldest_esbuild=0.20.1
oldest_node=20.19
oldest_shellcheck=0.9
oldest_ruff=0.9
oldest_hugo=0.111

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

# from_npm COMMAND PACKAGE
from_npm() {
  local prefix="$cache/npm-$2"
  [[ -x $prefix/node_modules/.bin/$1 ]] || npm install --silent --no-audit --no-fund --prefix "$prefix" "$2" >&2
  PATH="$prefix/node_modules/.bin:$PATH"
}

# from_apt PACKAGE...
from_apt() {
  local sudo=()
  has apt-get || fail "Missing: $*. Install that with your system's package manager."
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2 || true # One unreachable source must not hide the others.
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

# is_at_least VERSION COMMAND...: whether the command runs, and the first number that it prints is VERSION or later.
is_at_least() {
  local printed
  printed=$("${@:2}" 2>/dev/null) && [[ $printed =~ [0-9]+(\.[0-9]+)* ]] &&
    printf '%s\n' "$1" "${BASH_REMATCH[0]}" | sort --check=quiet --version-sort
}

rust_is_recent() { is_at_least "$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)" rustc --version; }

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

use_conda_web_tools() { from_conda web-tools "trunk>=$oldest_trunk" "binaryen>=$oldest_wasm_split"; }

need_trunk() {
  if is_at_least "$oldest_trunk" trunk --version; then return; fi
  if has micromamba; then use_conda_web_tools; else from_cargo trunk trunk trunk; fi
}

need_binaryen() {
  if is_at_least "$oldest_wasm_split" wasm-opt --version && is_at_least "$oldest_wasm_split" wasm-split --version; then return; fi
  if has micromamba; then
    use_conda_web_tools
  elif is_at_least "$oldest_wasm_opt" wasm-opt --version; then
    echo "Without Binaryen $oldest_wasm_split's wasm-split, the site's first download is larger." >&2
  elif has npm; then
    # The crate wasm-opt is Binaryen 116, which cannot read what wasm-bindgen writes.
    from_npm wasm-opt "binaryen@$oldest_wasm_split"
  else
    fail "Missing: Binaryen $oldest_wasm_split or later. Install that yourself, or install micromamba or npm so that this script can."
  fi
}

need_esbuild() {
  if is_at_least "$oldest_esbuild" esbuild --version; then return; fi
  if has micromamba; then
    from_conda esbuild "esbuild>=$oldest_esbuild"
  elif has npm; then
    from_npm esbuild esbuild
  else
    fail "Missing: esbuild $oldest_esbuild or later. Install that yourself, or install micromamba or npm so that this script can."
  fi
}

need_web_tools() {
  need_wasm_rust
  need_trunk
  need_binaryen
  need_esbuild
  need_profiler
  from_package_lock web/pages
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    from_cargo wasm-bindgen "wasm-bindgen-$version" wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen
  fi
}

# from_package_lock FOLDER
from_package_lock() {
  if ! has npm || ! is_at_least "$oldest_node" node --version; then from_conda node "nodejs>=$oldest_node"; fi
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || npm ci --prefix "$1" --no-audit --no-fund >&2
}

need_node_packages() {
  from_package_lock tests
  PATH="$PWD/tests/node_modules/.bin:$PATH"
}

need_profiler() {
  if has micromamba || is_at_least "$oldest_node" node --version; then
    from_package_lock web/build/profile
  else
    echo "Without Node $oldest_node the wasm is not split, and the site's first download is larger." >&2
  fi
}

need_linters() {
  is_at_least "$oldest_shellcheck" shellcheck --version || from_conda shellcheck shellcheck
  is_at_least "$oldest_ruff" ruff --version || from_conda ruff ruff
}

need_site_generators() {
  is_at_least "$oldest_hugo" hugo version || from_conda hugo hugo
  has mdbook || from_conda mdbook mdbook
  has unzip || from_conda unzip unzip
}

# Jupyter, Sphinx and MkDocs, for the type checker. The tests make environments of their own from uv's cache.
need_python_hosts() {
  has uv || from_conda uv uv
  need_python
  export UV_CACHE_DIR="$cache/uv-cache" UV_PYTHON_DOWNLOADS=never
  python_hosts="$cache/python-hosts"
  [[ -x $python_hosts/bin/python ]] || uv venv --quiet --python python3 "$python_hosts"
  uv pip install --quiet --python "$python_hosts" --requirement tests/python-hosts.txt
}

need_python() { python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || from_conda python python; }

need_chromium() {
  if [[ -z ${CHROMIUM:-} ]] && ! has chromium && ! has chromium-browser && ! has google-chrome; then
    from_apt chromium
  fi
  # Without these fonts, the layout tests would measure empty boxes.
  if has apt-get && ! dpkg --status fonts-noto-cjk fonts-noto-color-emoji >/dev/null 2>&1; then
    from_apt fonts-noto-cjk fonts-noto-color-emoji
  fi
}

# The oldest Firefox that the site supports, and WebKit, each with its WebDriver.
need_other_browsers() {
  # A later geckodriver may no longer drive this Firefox.
  from_conda firefox-115 firefox=115 geckodriver=0.37
  # conda-forge's Firefox takes these libraries from the system. Their packages' names change between releases.
  firefox --version >/dev/null 2>&1 || from_apt '^libgtk-3-0(t64)?$' '^libasound2(t64)?$' libdbus-glib-1-2 libxtst6 libx11-xcb1
  if ! has WebKitWebDriver || ! has xvfb-run || ! has xauth; then from_apt webkit2gtk-driver xvfb xauth; fi
}

need_reference_tools() {
  has micromamba || fail "The real interpreters come from conda-forge: install micromamba."
  need_python
  if ! has cc || ! has readelf || ! has gdb; then from_apt gcc libc6-dev binutils gdb; fi
  if ! has wine || ! has x86_64-w64-mingw32-gcc; then from_apt --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32; fi
}
