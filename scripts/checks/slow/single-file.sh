# shellcheck shell=bash
# The generated abut.c gives the same bits from gcc and clang, with a game's flags, and as C17.
# Its header also compiles as C++.

packages() { scene_packages clang g++; }

# With these flags clang does not claim to be clang or GCC, so the sources take their portable paths.
# glibc gives such a compiler INFINITY as a literal that is too large, hence -Wno-literal-range.
plain_flags=(-std=c17 -pedantic-errors -fgnuc-version=0 -U__clang__ -DABUT_NO_SIMD -Wno-literal-range)

# What a game may build itself with. These flags invite fused multiply-add, and abut.c gets none of
# the flags that src/CMakeLists.txt adds.
game_flags="-O3 -march=native -flto=auto -std=gnu17 -ffp-contract=fast"

# Fails if the plain build uses attributes, asm, builtins or intrinsics, which -pedantic-errors lets
# through. The builtins that the C library's own macros expand to are allowed.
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

    # A build of one source keeps only one core busy, so gcc's builds run beside clang's.
    {
        try_native single-gcc gcc "-O2 -Wall -Wextra -Werror" "${options[@]}"
        try_native single-gcc-native gcc "$game_flags" "${options[@]}"
    } &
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
