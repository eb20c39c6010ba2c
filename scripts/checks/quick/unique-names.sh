# shellcheck shell=bash
# No two sources of the core define the same name, so the single file compiles.

packages() { test_packages; }

check() {
    write_single_file build/checks/single-file
    gcc -std=c17 -Wall -Wextra -Werror -fsyntax-only build/checks/single-file/abut.c
}
