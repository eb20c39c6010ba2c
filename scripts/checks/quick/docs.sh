# shellcheck shell=bash
# The manual: its links resolve, its C snippets compile, and its programs print what it says.

packages() { test_packages cmark-gfm; }

check() {
    build_target=abut build_with_gcc
    tests/docs/snippets.sh build/checks/gcc/src/libabut.a README.md docs/*.md
    tests/docs/links.sh README.md CHANGELOG.md docs/*.md ./{bench,examples,js}/README.md
}
