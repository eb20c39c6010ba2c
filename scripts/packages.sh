# shellcheck shell=bash
# shellcheck disable=SC2034 # Other scripts use these lists.
# The Debian packages that each part needs, and installing those that are missing.

core_packages=(gcc libc6-dev cmake ninja-build pkg-config)
loader_packages=(libexpat1-dev libjansson-dev zlib1g-dev libzstd-dev libpcre2-dev)
command_packages=("${loader_packages[@]}" libcairo2-dev libpango1.0-dev)
example_packages=("${loader_packages[@]}" libsdl2-dev)
bench_packages=(g++ libbox2d-dev chipmunk-dev)
cpack_packages=(dpkg-dev file)
plot_packages=(gnuplot-nox fonts-dejavu-core)

# test_packages EXTRA...: prints what a build with the tests needs, and the extras.
test_packages() {
    echo "${core_packages[@]}" "${command_packages[@]}" "${bench_packages[@]}" libcmocka-dev \
        libgeos-dev fonts-wqy-microhei "${example_packages[@]}" "$@"
}

# Prints what Node needs. One from outside Debian brings its own npm, and conflicts with Debian's.
node_packages() {
    if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
        echo nodejs npm
    fi
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# give_up REASON PACKAGE...
give_up() {
    echo "dev: $1. Install these packages, then try again:" >&2
    echo "  ${*:2}" >&2
    exit 1
}

# need PACKAGE...
need() {
    [[ -z ${ABUT_NO_INSTALL:-} ]] || return 0
    local package wanted missing=() as_root=()
    mapfile -t wanted <<<"$(printf '%s\n' "$@" | sort -u)"
    if ! command -v dpkg-query >/dev/null; then
        echo "dev: without apt, nothing is installed for you. This needs the equivalents of:" >&2
        echo "  ${wanted[*]}" >&2
        return 0
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    command -v apt-get >/dev/null || give_up "there is no apt-get" "${missing[@]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || give_up "you are not root and have no sudo" "${missing[@]}"
        as_root=(sudo)
    fi
    echo "dev: installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    # One dead source fails the update, and yet the install may work.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 ||
        give_up "the install failed" "${missing[@]}"
}
