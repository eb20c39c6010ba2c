# shellcheck shell=bash
# The files that hold the promises are unedited, and the shared libraries export just the symbols
# that they list. See docs/compatibility.md.

packages() { test_packages binutils; }

check_sums() {
    local file sums=tests/promises/SHA256SUMS
    if ! sha256sum --check --strict --quiet "$sums"; then
        echo "Those files are promises: restore them. A later release adds new files instead." >&2
        return 1
    fi
    for file in tests/promises/*.{c,symbols} tests/{level,snapshot}/version-*; do
        if ! grep -q -x -F "$(sha256sum "$file")" "$sums"; then
            echo "$file has no sum: append it to $sums" >&2
            return 1
        fi
    done
}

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
    check_sums
    build_with_gcc
    check_symbols
}
