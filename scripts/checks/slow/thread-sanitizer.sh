# shellcheck shell=bash
# The scene of tests/same_bits, and the tests that share work between threads, under ThreadSanitizer.

packages() { test_packages util-linux; }

check() {
    local folder=build/checks/thread-sanitizer name
    local programs=(same-bits tests/test-base-tasks-thread_pool tests/test-broad-pairs
        tests/test-world-{bodies-positions,step-contacts,separation-separate,snapshot-replay}
        tests/test-world-query-{casts,ignored,threads})
    CC=gcc cmake -G Ninja -S . -B "$folder" --log-level=WARNING -DABUT_TESTS=ON \
        -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=-O1 -g1 -fsanitize=thread" >/dev/null
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" \
        --target "${programs[@]#tests/}" -- --quiet

    # Some kernels spread addresses further than the sanitizer allows. Some containers forbid the cure.
    local launcher=(setarch --addr-no-randomize)
    "${launcher[@]}" true 2>/dev/null || launcher=()
    for name in "${programs[@]}"; do
        TSAN_OPTIONS=halt_on_error=1 "${launcher[@]}" "$folder/$name"
    done
}
