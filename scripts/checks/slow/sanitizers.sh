# shellcheck shell=bash
# The tests under AddressSanitizer and UndefinedBehaviorSanitizer, with assertions on.

packages() { test_packages; }

check() {
    local flags="-O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
    CC=gcc build_strict sanitizers -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=$flags"
    # Fontconfig keeps its caches until the end, by offsets that the leak checker cannot follow.
    echo "leak:libfontconfig" >"$PWD/build/leaks.txt"
    LSAN_OPTIONS=suppressions=$PWD/build/leaks.txt:print_suppressions=0 \
        UBSAN_OPTIONS=print_stacktrace=1 run_tests sanitizers
}
