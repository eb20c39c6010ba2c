# shellcheck shell=bash
# The README's first program, with which the ways of installing are checked.

: "${root:?is the folder of the project, which dev sets}"

# prepare_first_program FOLDER LIBRARY: writes FOLDER/first.c, and notes what it prints in the tree.
prepare_first_program() {
    awk '/^```c$/ { inside = 1; next } inside && /^```/ { exit } inside' "$root/README.md" >"$1/first.c"
    gcc "$1/first.c" "-I$root/include" "$2" -lm -o "$1/in-tree"
    first_output=$("$1/in-tree")
    [[ -n $first_output ]]
}

# expect_first_program LABEL PROGRAM
expect_first_program() {
    local output
    output=$("$2")
    echo "$1: ${output%%$'\n'*}"
    diff <(echo "$first_output") <(echo "$output")
}
