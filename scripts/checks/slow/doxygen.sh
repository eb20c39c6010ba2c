# shellcheck shell=bash
# The API reference builds without a warning, and every public declaration is documented.

packages() { echo doxygen; }

check() {
    build_reference
}
