# shellcheck shell=bash
# Abut's answers agree with its peers' on every workload, and the experiments and their plots
# work at a small size. The times are never judged.

packages() { test_packages gnuplot-nox fonts-dejavu-core; }

check() {
    build_with_gcc
    bench_and_plot build/checks/gcc/abut-bench build/checks/gcc/bench-results --check
}
