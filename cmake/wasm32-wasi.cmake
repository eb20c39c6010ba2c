# Cross-compiles for WebAssembly, with clang and Debian's wasi-libc. Add -msimd128 for SIMD lanes.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# The linker's own stack is 64 KiB, and overflows into the data without a trap.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")
