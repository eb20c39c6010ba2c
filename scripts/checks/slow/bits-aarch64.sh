# shellcheck shell=bash
# The same bits on AArch64, with NEON lanes, under qemu-user.

packages() { scene_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross; }

check() {
    play_reference
    build_scene aarch64 "-O3 -ffp-contract=fast" --toolchain "$PWD/cmake/aarch64-linux.cmake"
    expect_same_bits "AArch64, gcc -O3" neon qemu-aarch64 build/checks/bits-aarch64/same-bits
}
