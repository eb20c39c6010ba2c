# shellcheck shell=bash
# The manual: its links resolve, its C snippets compile, and its programs print what it says.

packages() { test_packages cmark-gfm; }

check() {
    local manual=(README.md docs/*.md docs/{guides,reference}/*.md)
    build_target=abut build_with_gcc
    tests/docs/snippets.sh build/checks/gcc/src/libabut.a "${manual[@]}"
    tests/docs/links.sh "${manual[@]}" CHANGELOG.md CONTRIBUTING.md \
        ./{bench,examples,js,js/playground}/README.md
}
