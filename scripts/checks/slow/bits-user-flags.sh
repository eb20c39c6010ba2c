# shellcheck shell=bash
# The same bits when a game builds itself and Abut with flags that invite fused multiply-add.

packages() { scene_packages clang; }

check() {
    local flags="-O3 -march=native -std=gnu17 -ffp-contract=fast"
    play_reference
    try_native gcc-native gcc "$flags -flto=auto"
    try_native clang-native clang "$flags"
}
