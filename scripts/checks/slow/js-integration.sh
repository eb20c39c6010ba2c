# shellcheck shell=bash
# The npm package in use: from its tarball, with a native server, in Phaser, and beside its peers.

packages() { test_packages "$(js_packages)" chromium; }

check() {
    build_target=rollback-server build_with_gcc
    export ABUT_ROLLBACK_SERVER=$PWD/build/checks/gcc/rollback-server
    build_js
    cd js || return
    npx --no-install tsc --project examples/phaser
    node --test integration/*.test.js examples/phaser/walk.browser.js
    # It fails if the answers differ, and never for a time.
    npm run --silent bench -- --quick
}
