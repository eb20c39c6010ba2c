# shellcheck shell=bash
# Every shell script.

packages() { echo shellcheck; }

check() {
    find_sources \( -name '*.sh' -o -path ./dev -o -path ./.ci/run \) -exec shellcheck -x {} +
}
