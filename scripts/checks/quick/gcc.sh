# shellcheck shell=bash
# The tests, built by gcc.

packages() { test_packages; }

check() {
    build_with_gcc
    run_tests gcc
}
