# shellcheck shell=bash
# Set-up shared by the other scripts, which source this file.

# A linker, Vulkan with a software driver to fall back on, and the libraries that are loaded for windows and fonts.
RUN_PACKAGES=(
    build-essential mesa-vulkan-drivers libvulkan1
    libxkbcommon0 libxkbcommon-x11-0 libwayland-client0
    libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libfontconfig1
)

CROSS_TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown)
CONDA_RUST=1.96.0

say() {
    echo "scripts/${0##*/}: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

step() {
    say "$*"
    "$@"
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# Installs those of the named packages that are missing. Does nothing on a system without apt.
install_missing() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0

    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "sudo is missing; as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi

    say "installing ${missing[*]}"
    # One unreachable third-party source fails the update, though the lists that we need arrived.
    "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists that are here"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 || fail "could not install ${missing[*]}"
}

# Checks for Rust, then installs what the window needs and any further packages named.
prepare() {
    command -v cargo >/dev/null || fail "cargo is missing; install Rust from https://rustup.rs"
    install_missing "${RUN_PACKAGES[@]}" "$@"
}

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Makes cargo able to build for other systems. Where rustup cannot add their targets, conda-forge has a whole toolchain
# with them, whose builds are kept apart.
need_targets() {
    local target missing=()
    for target in "$@"; do
        has_target "$target" || missing+=("$target")
    done
    ((${#missing[@]} > 0)) || return 0

    local root toolchain
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    toolchain=$root/target/cross-toolchain
    if [[ ! -x $toolchain/bin/cargo ]]; then
        rustup target add "${missing[@]}" && return 0
        command -v micromamba >/dev/null || fail "Rust's targets ${missing[*]} are missing; install rustup or micromamba"
        local parts=(rust "rust-std-$(rustc --print host-tuple)" "${CROSS_TARGETS[@]/#/rust-std-}")
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge --no-deps "${parts[@]/%/=$CONDA_RUST}"
    fi
    PATH=$toolchain/bin:$PATH
    export CARGO_TARGET_DIR=$root/target/cross
}
