# shellcheck shell=bash
# The playground and the npm package work in Chromium.

packages() { test_packages "$(js_packages)" chromium; }

check() {
    build_target=abut-cli build_with_gcc
    export ABUT=$PWD/build/checks/gcc/abut
    build_playground "$ABUT"
    cd js || return
    npx --no-install tsc --project playground
    node --test playground/test/*.test.js
}
