# shellcheck shell=bash
# The same bits from gcc and clang, at -O0 and -O3.

packages() { scene_packages clang; }

check() {
    play_reference
    try_native gcc-O0 gcc -O0
    try_native clang-O0 clang -O0
    try_native clang-O3 clang -O3
}
