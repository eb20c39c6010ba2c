# shellcheck shell=bash
# The same bits when a game builds itself and Abut with flags that invite fused multiply-add.

packages() { scene_packages; }

check() {
    play_reference
    try_native gcc-native gcc "-O3 -march=native -std=gnu17 -ffp-contract=fast -flto=auto"
}
