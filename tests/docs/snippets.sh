#!/usr/bin/env bash
# Usage: snippets.sh LIBRARY PAGE...
# Compiles every `c` block of the pages. A block with a main() is also run. Any other block is
# compiled as the body of a function, after prelude.h. A comment before a block says more:
#
#   <!-- given: abut_shape hero, double angle -->   The block may use these variables.
#   <!-- continues -->                              The block goes on from the last `c` block.
#   <!-- output -->                                 The block is what the last program must print.
set -euo pipefail

here=$(dirname -- "${BASH_SOURCE[0]}")
library=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
awk -v folder="$work" -f "$here/snippets.awk" "$@"

compile=(gcc -std=c17 -Wall -Wextra -Wpedantic -Wconversion -Werror -ffp-contract=off
    -I"$here/../../include" -I"$here")
failures=0
fail() {
    echo "$1" >&2
    failures=$((failures + 1))
}

# A fragment shows how to get a result, and need not use it.
fragments=("$work"/*.fragment.c)
"${compile[@]}" -Wno-unused -Wno-unused-parameter -fsyntax-only "${fragments[@]}" ||
    fail "a fragment does not compile"

programs=("$work"/*.program.c)
for program in "${programs[@]}"; do
    name=$(basename "$program" .program.c)
    if ! "${compile[@]}" -Wshadow "$program" "$library" -lm -pthread -o "$work/run"; then
        fail "$name does not compile"
    elif ! timeout 60 "$work/run" >"$work/printed" || [[ ! -s $work/printed ]]; then
        fail "$name fails, or prints nothing"
    elif [[ -f $work/$name.output ]] && ! diff -u "$work/$name.output" "$work/printed"; then
        fail "$name does not print what its page says"
    fi
done
echo "snippets: ${#fragments[@]} fragments, ${#programs[@]} programs, $failures failures"
((failures == 0))
