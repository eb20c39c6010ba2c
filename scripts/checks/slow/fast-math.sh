# shellcheck shell=bash
# Flags that would change the bits are refused, by every source of the core that works on floats.

packages() { echo gcc libc6-dev clang; }

# expect_refusal COMPILER FLAGS SOURCE
expect_refusal() {
    local flags said
    read -r -a flags <<<"$2"
    if said=$("$1" "${flags[@]}" -Iinclude -Isrc -E -o /dev/null "$3" 2>&1) ||
        [[ $said != *"cannot be built with fast-math"* ]]; then
        echo "$1 $2 does not refuse $3" >&2
        return 1
    fi
}

check() {
    local source flags
    shopt -s globstar
    for source in src/{base,broad,shape,narrow,tiles,motion,world,actors}/**/*.c; do
        expect_refusal gcc -ffast-math "$source"
    done
    for flags in -ffast-math -Ofast -ffinite-math-only; do
        expect_refusal gcc "$flags" src/base/trig.c
        expect_refusal clang "$flags" src/base/trig.c
    done
    expect_refusal gcc -funsafe-math-optimizations src/base/trig.c
    expect_refusal gcc -freciprocal-math src/base/trig.c
}
