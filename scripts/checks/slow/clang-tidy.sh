# shellcheck shell=bash
# The checks of .clang-tidy, on every source that is built.

packages() { test_packages clang clang-tidy; }

check() {
    build_with_clang_tidy
}
