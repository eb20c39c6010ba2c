# shellcheck shell=bash
# The layout of the C and C++ sources. ./dev format mends it.

packages() { echo clang-format; }

check() {
    on_c_sources clang-format --dry-run --Werror
}
