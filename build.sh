#!/usr/bin/env bash
# Builds, serves and tests Stacklab. Whatever it installs goes into .tools/ and node_modules/.
set -euo pipefail
cd "$(dirname "$0")"

WASM_TARGET=wasm32-unknown-unknown
CONDA_RUST=1.96.0

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target $WASM_TARGET 2>/dev/null)" ]
}

set_up_rust() {
  has_wasm_target && return
  if [ ! -x .tools/rust/bin/cargo ]; then
    has rustup && rustup target add $WASM_TARGET >/dev/null 2>&1 && has_wasm_target && return
    has micromamba || fail "needs Rust with the $WASM_TARGET target: install rustup (https://rustup.rs) or micromamba"
    echo "Installing Rust $CONDA_RUST with the wasm target into .tools/rust"
    micromamba create -y -q -p "$PWD/.tools/rust" -c conda-forge rust=$CONDA_RUST rust-std-$WASM_TARGET=$CONDA_RUST
  fi
  export PATH="$PWD/.tools/rust/bin:$PATH"
}

set_up_node() {
  has npm || fail "needs Node.js 20 or later, with npm: see https://nodejs.org"
  cmp -s package-lock.json node_modules/.installed-lock && return
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed-lock
}

set_up_browser() {
  [ -n "${CHROMIUM:-}" ] && return
  for name in chromium chromium-browser google-chrome google-chrome-stable; do
    has $name && export CHROMIUM="$(command -v $name)" && return
  done
  [ "$(id -u)" = 0 ] && has apt-get || fail "the browser tests need Chromium or Chrome on PATH, or its path in \$CHROMIUM"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
  export CHROMIUM="$(command -v chromium)"
}

# Builds the engine for the browser, with these Cargo features, into target/engine/NAME.
build_engine() {
  local name=$1 features=$2
  local raw=target/$name/$WASM_TARGET/wasm/stacklab.wasm out=target/engine/$name
  # Panic messages name source files, which must not give away where the build ran.
  CARGO_ENCODED_RUSTFLAGS="-Ctarget-feature=+simd128"$'\x1f'"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=" \
    cargo rustc --locked --lib --crate-type cdylib --target $WASM_TARGET --profile wasm \
    --no-default-features --features "$features" --target-dir "target/$name"
  [ "$out/engine.wasm" -nt "$raw" ] && return
  .tools/bindgen/debug/stacklab-bindgen "$raw" "$out"
  node_modules/.bin/wasm-opt -O3 "$out/stacklab_bg.wasm" -o "$out/engine.wasm"
}

build_site() {
  cargo build --locked --manifest-path tools/bindgen/Cargo.toml --target-dir .tools/bindgen
  build_engine embed "" &
  local embed=$!
  build_engine lab lab
  wait $embed
  node www/build/bundle.mjs
}

build_all() {
  build_site
  cargo build --locked --release
}

lint() {
  cargo fmt --check
  cargo fmt --check --manifest-path tools/bindgen/Cargo.toml
  cargo clippy --locked --all-targets -- -D warnings
  cargo clippy --locked --manifest-path tools/bindgen/Cargo.toml --target-dir .tools/bindgen -- -D warnings
  for features in "" lab; do
    cargo clippy --locked --lib --target $WASM_TARGET --no-default-features --features "$features" -- -D warnings
  done
  node_modules/.bin/biome ci --error-on-warnings
  node_modules/.bin/tsc
}

command=${1:-build}
case $command in
  build | site | serve | test | bench) ;;
  *) fail "unknown command '$command'; use none, site, serve, test or bench" ;;
esac
set_up_rust
set_up_node

case $command in
  build) build_all ;;
  site) build_site ;;
  serve)
    build_site
    exec node www/build/serve.mjs
    ;;
  test)
    set_up_browser
    lint
    build_all
    cargo test --locked
    node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.mjs
    ;;
  bench)
    set_up_browser
    build_all
    cargo bench --locked
    node benches/browser.mjs
    ;;
esac
