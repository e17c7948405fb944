# Installs what .ci/platforms needs beyond .ci/install. It is sourced after that and .ci/cross.sh.

install_packages iproute2 openbox dbus-x11 icoutils gcc-mingw-w64-x86-64-win32 wine wine64 \
    firefox-esr webkit2gtk-driver gstreamer1.0-plugins-good sway grim wtype \
    qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

export WINEPREFIX="$CARGO_TARGET_DIR/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe="

# conda-forge has no standard library for MinGW, so it is built from the source of the same version.
build_windows_library() (
    target=$1 library=$2 work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    micromamba create -q -y -p "$work/rust" -c conda-forge --no-deps "rust-src=$(rustc --version | cut -d ' ' -f 2)"
    source=$work/rust/lib/rustlib/src/rust/library
    cd "$work"
    cargo init --quiet --lib --vcs none --name empty empty
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source
    cargo build --quiet --release --manifest-path empty/Cargo.toml --target "$target" --target-dir built \
        -Zbuild-std=std,panic_unwind,panic_abort,test
    mkdir lib
    cp "built/$target"/release/deps/*.{rlib,rmeta} lib
    rm lib/libempty-*
    for object in rsbegin rsend; do
        rustc --target "$target" --emit=obj -O -o "lib/$object.o" "$source/rtstartup/$object.rs"
    done
    mkdir -p "$(dirname "$library")"
    mv lib "$library"
)

install_wine() {
    local target=x86_64-pc-windows-gnu library stand_in="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    library=$(rustc --print target-libdir --target $target)
    if [[ ! -d $library ]] && command -v micromamba >/dev/null; then
        build_windows_library $target "$library"
    elif [[ ! -d $library ]]; then
        rustup target add $target
    fi
    if [[ ! -e $stand_in ]]; then
        .ci/platform-tests/desktop.sh sh -ec 'wine wineboot --init; wine winecfg -v win10; wineserver -w'
        x86_64-w64-mingw32-gcc -shared -o "$stand_in" .ci/platform-tests/bcryptprimitives.c -ladvapi32
    fi
}
