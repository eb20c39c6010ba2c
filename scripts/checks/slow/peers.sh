# shellcheck shell=bash
# Abut's answers agree with its peers' on every workload. The times are never judged.

packages() { test_packages; }

check() {
    build_with_gcc
    build/checks/gcc/abut-bench --quick
}
