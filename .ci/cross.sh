# What web, cross, package and web-speed share: one toolchain, one build folder and a browser.
#
# NIBBIT_CROSS may name the prefix of a Rust that has the extra targets. Without it, the usual one must.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export PATH="${NIBBIT_CROSS:+$NIBBIT_CROSS/bin:}$PATH"
export CARGO_TARGET_DIR="$PWD/target/cross" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
export NIBBIT_EXPORTS="$CARGO_TARGET_DIR/web"

step() {
    echo "== $1 (at $SECONDS s)"
}

# Takes the options of `cargo nibbit web`.
export_for_web() {
    cargo run --quiet --package cargo-nibbit -- nibbit web "$@"
}

install_browser_tools() {
    npm install --silent --no-package-lock --no-audit --no-fund --prefix .ci/browser
}
