# shellcheck shell=bash
# Building the npm package in js/.

: "${root:?is the folder of the project, which dev sets}"

# js_packages EXTRA...: prints what build_js needs, and the extras.
js_packages() {
    echo cmake ninja-build clang lld llvm wasi-libc libclang-rt-14-dev-wasm32 ca-certificates \
        "$(node_packages)" "$@"
}

install_js_tools() {
    local installed=$root/js/node_modules/.installed-lock
    cmp --silent "$root/js/package-lock.json" "$installed" && return
    (cd "$root/js" && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline >&2)
    cp "$root/js/package-lock.json" "$installed"
}

# Makes js/dist, by way of build/js. It redoes only what is out of date.
build_js() {
    install_js_tools
    cmake -G Ninja -S "$root/js/wasm" -B "$root/build/js" --log-level=WARNING \
        --toolchain "$root/cmake/wasm32-wasi.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS=-msimd128 >/dev/null
    cmake --build "$root/build/js" --parallel "$(getconf _NPROCESSORS_ONLN)" -- --quiet >&2
}
