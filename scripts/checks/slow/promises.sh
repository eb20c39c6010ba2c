# shellcheck shell=bash
# The files that hold the promises are unedited, and the headers export just the symbols that
# they list. See docs/compatibility.md.

packages() { echo grep; }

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

# Symbols are hidden unless they are marked ABUT_API. The programs show that each one links.
check_symbols() {
    local symbol listed exported
    listed=$(sort tests/promises/*.symbols)
    exported=$(grep -h -o -P '^ABUT_API .*?\Kabut_\w+(?=\()' include/abut/*.h | sort)
    if ! diff <(echo "$listed") <(echo "$exported"); then
        echo "the headers must export each listed symbol (<), and a new one (>) needs a new list" >&2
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
    check_symbols
}
