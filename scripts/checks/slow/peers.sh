# shellcheck shell=bash
# Abut's answers agree with its peers' on every workload, and the experiments and their plots
# work at a small size. The times are never judged.

packages() { test_packages gnuplot-nox fonts-dejavu-core; }

# The benchmark runs without a peer that is absent. That must not pass for a comparison with it.
expect_peers() {
    local absent
    absent=$(build/checks/gcc/abut-bench --check --json overlap | grep -o '"absent":\[[^]]*]')
    case $absent in
    '"absent":[]') ;;
    '"absent":["box2d-3"]') echo "skipped: Box2D 3.1, which Debian does not package, is absent" ;;
    *)
        echo "a packaged peer was not found: $absent" >&2
        return 1
        ;;
    esac
}

check() {
    build_with_gcc
    bench_and_plot build/checks/gcc/abut-bench build/checks/gcc/bench-results --check
    expect_peers
}
