# shellcheck shell=bash
# The npm package builds under strict types, all of js/ passes ESLint, and the unit tests pass.

packages() { js_packages; }

check() {
    build_js
    cd js || return
    npx --no-install tsc --project tools
    npm run --silent lint
    npm test --silent
}
