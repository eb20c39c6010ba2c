# shellcheck shell=bash
# The same bits in WebAssembly, with its SIMD lanes, under Node.

packages() { scene_packages clang lld llvm wasi-libc libclang-rt-14-dev-wasm32 "$(node_packages)"; }

check() {
    play_reference
    build_scene wasm "-O3 -msimd128" --toolchain "$PWD/cmake/wasm32-wasi.cmake"
    expect_same_bits "wasm32, Node $(node --version)" wasm \
        node --no-warnings tests/same_bits/run-wasm.mjs build/checks/bits-wasm/same-bits
}
