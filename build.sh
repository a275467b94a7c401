#!/usr/bin/env bash
# Builds, serves, tests and packs Stacklab. Whatever it installs goes into .tools/ and node_modules/.
set -euo pipefail
shopt -s extglob
cd "$(dirname "$0")"

BINDGEN=(--locked --manifest-path tools/bindgen/Cargo.toml --target-dir .tools/bindgen)

fail() {
  echo "build.sh: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

set_up_tools() {
  has node && has npm || fail "needs Node.js 20.19, or 22.12 or later, with npm: see https://nodejs.org"
  node www/build/tools.mjs
  # That script installs a Rust of its own only where the system's cannot compile to wasm.
  [ ! -d .tools/rust/bin ] || export PATH="$PWD/.tools/rust/bin:$PATH"
}

set_up_browser() {
  [ -n "${CHROMIUM:-}" ] && return
  # The shell draws no window of its own around each page, which halves the work.
  for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable; do
    has $name && export CHROMIUM="$(command -v $name)" && return
  done
  [ "$(id -u)" = 0 ] && has apt-get || fail "the browser tests need Chromium or Chrome on PATH, or its path in \$CHROMIUM"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium
  export CHROMIUM="$(command -v chromium)"
}

build_site() { node www/build/site.mjs; }

# Runs two functions side by side, since neither keeps every core busy. The second's output is held back until the end.
side_by_side() {
  local log status=0
  log=$(mktemp)
  # Both are background jobs, since a function whose status is tested runs on past its errors. The traps let Ctrl-C end them.
  (trap - INT && $1) &
  local first=$!
  (trap - INT && $2) >"$log" 2>&1 &
  local second=$!
  wait $first || status=$?
  wait $second || status=$?
  cat "$log"
  rm "$log"
  return $status
}

build_program() { cargo build --locked --release; }

pack_release() {
  rm -rf target/dist
  node www/build/release.mjs site target/dist
  node www/build/release.mjs program target/dist target/release/stacklab
  ls target/dist/*
}

build_tests() {
  write_types
  cargo test --locked --test engine --no-run
}

# The library's unit tests write a TypeScript file for each type that crosses to the page. They play few moves, so
# optimising them would take longer than running them.
write_types() {
  rm -rf target/types
  cargo test --locked --lib --quiet --config profile.test.package.stacklab.opt-level=0 "$@"
  local exports
  exports=$(cd target/types && printf 'export type * from "./%s";\n' *.ts)
  echo "${exports//.ts/}" >target/types/index.ts
}

quick_checks() {
  cargo fmt --check
  cargo fmt --check --manifest-path tools/bindgen/Cargo.toml
  node_modules/.bin/biome ci --error-on-warnings
  if has actionlint; then actionlint .github/workflows/*.yml; else echo "Skipping the workflows: actionlint is not installed" >&2; fi
}

# Clippy runs in the profiles of the builds, so that it can use their compiled macros.
check_rust() {
  cargo clippy --locked --profile test --all-targets -- -D warnings
  node www/build/engines.mjs
  RUSTC_WORKSPACE_WRAPPER=clippy-driver cargo rustc "${BINDGEN[@]}" -- -D warnings
  nice cargo test --locked --test engine
  nice cargo test --locked --doc
}

check_site() {
  node_modules/.bin/tsc
  # A browser test spends much of its time waiting, so two files run at once. The package's test builds dist/ again.
  node --test --test-concurrency=2 --test-reporter=spec tests/browser/!(package).test.mjs
  node --test --test-reporter=spec tests/browser/package.test.mjs
}

command=${1:-build}
case $command in
  build | site | dist | types | serve | test | bench) ;;
  *) fail "unknown command '$command'; use none, site, dist, types, serve, test or bench" ;;
esac
set_up_tools

case $command in
  build) side_by_side build_site build_program ;;
  site) build_site ;;
  dist)
    has zip || fail "packing a release needs zip"
    side_by_side build_site build_program
    pack_release
    ;;
  types)
    build_site
    write_types export_bindings
    node_modules/.bin/tsc
    ;;
  serve)
    build_site
    exec node www/build/serve.mjs
    ;;
  test)
    set_up_browser
    quick_checks
    side_by_side build_site build_tests
    side_by_side check_site check_rust
    ;;
  bench)
    set_up_browser
    build_site
    cargo test --locked --test engine -- --ignored
    cargo bench --locked
    node benches/browser.mjs
    ;;
esac
