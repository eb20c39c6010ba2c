# shellcheck shell=bash
# Tile queries agree with Phaser's, but for the differences that docs/guides/from-phaser.md lists.

packages() { test_packages ca-certificates "$(node_packages)"; }

check() {
    build_with_gcc
    export ABUT=$PWD/build/checks/gcc/abut
    cd tests/phaser || return
    npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
    npx --no-install eslint --max-warnings 0 .
    # The one other script of the tests borrows this ESLint.
    npx --no-install eslint --max-warnings 0 --stdin --stdin-filename run-wasm.mjs \
        <../same_bits/run-wasm.mjs
    node --test ./*.test.js
}
