# shellcheck shell=bash
# The tests, built by clang. The clang-tidy check shares this build.

packages() { test_packages clang clang-tidy; }

check() {
    build_with_clang_tidy
    run_tests clang
}
