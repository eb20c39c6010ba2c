# shellcheck shell=bash
# The shared libraries export just the symbols that tests/promises lists, and a program there uses
# each one.

packages() { test_packages binutils; }

check_symbols() {
    local symbol listed exported
    listed=$(sort tests/promises/*.symbols)
    exported=$(nm -D --defined-only --format=just-symbols build/checks/gcc/src/libabut.so \
        build/checks/gcc/src/load/libabut-load.so | sort)
    if ! diff <(echo "$listed") <(echo "$exported"); then
        echo "the libraries must export each listed symbol (<), and a new one (>) needs a new list" >&2
        return 1
    fi
    for symbol in $listed; do
        if ! grep -q -w "$symbol" tests/promises/test_*.c; then
            echo "no program in tests/promises uses $symbol" >&2
            return 1
        fi
    done
}

check() {
    build_with_gcc
    check_symbols
}
