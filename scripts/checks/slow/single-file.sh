# shellcheck shell=bash
# The generated abut.c gives the same bits, from gcc and clang, and as plain C17. Its header is C++.

packages() { scene_packages clang g++; }

# With these, clang does not claim to be clang or GCC, and the sources use nothing of either.
# To such a compiler, glibc gives INFINITY as a number that is too large.
plain_flags=(-std=c17 -pedantic-errors -fgnuc-version=0 -U__clang__ -DABUT_NO_SIMD -Wno-literal-range)

# -pedantic-errors lets these through. The C library's headers and macros may have their own.
expect_no_extensions() {
    clang "${plain_flags[@]}" -E "$1" |
        awk '/^# [0-9]/ { ours = $3 ~ /abut\.[ch]"$/ } ours' >"$work/plain.i"
    grep -q abut_version "$work/plain.i"
    if grep -oE '\b(__attribute__|__asm\w*|__builtin_\w+|_mm\w+)' "$work/plain.i" | sort -u |
        grep -vE '^__builtin_(offsetof|va_\w+|is\w+|signbit\w*|inf\w*|nan\w*|huge_val\w*)$'; then
        echo "the plain build uses these extensions" >&2
        return 1
    fi
}

check() {
    local single=$PWD/build/checks/single-file compiler header
    local options=("-DSINGLE_FILE=$single/abut.c" --no-warn-unused-cli)
    write_single_file "$single"
    play_reference
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT

    # One source is one job, so the compilers run side by side.
    try_native single-gcc gcc "-O2 -Wall -Wextra -Werror" "${options[@]}" &
    local gcc_job=$!
    try_native single-clang clang "-O2 -Wall -Wextra -Werror" "${options[@]}"
    expect_no_extensions "$single/abut.c"
    CC=clang build_scene single-plain "${plain_flags[*]}" "${options[@]}"
    expect_same_bits "plain C17" scalar build/checks/bits-single-plain/same-bits
    wait "$gcc_job"

    prepare_first_program "$work" build/checks/bits-gcc-O3/abut/src/libabut.a
    mkdir "$work/abut"
    cp "$single/abut.h" "$work/abut"
    (cd "$work" && gcc -I. first.c "$single/../bits-single-gcc/libabut.a" -lm -o first)
    expect_first_program "single file" "$work/first"

    for compiler in g++ clang++; do
        for header in include/abut/*.h "$single/abut.h"; do
            "$compiler" -std=c++11 -pedantic-errors -Wall -Wextra -Werror -fsyntax-only -x c++ \
                -include "$header" /dev/null
        done
    done
    echo 'int main() { return !abut_version(); }' |
        g++ -include "$single/abut.h" -x c++ - -x none build/checks/bits-single-gcc/libabut.a -o "$work/cpp"
    "$work/cpp"
}
