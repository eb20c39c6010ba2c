# shellcheck shell=bash
# Running checks. A check is one file in checks/quick/ or checks/slow/ that defines two functions:
#
#   packages  prints the Debian packages that it needs
#   check     runs in the project's root, and stops at the first command that fails

: "${root:?is the folder of the project, which dev sets}"

# check_names quick|slow
check_names() {
    basename -s .sh "$root/scripts/checks/$1"/*.sh | paste -s -d ' ' -
}

# call_check FILE FUNCTION
call_check() (
    set -e
    cd "$root"
    # shellcheck source=/dev/null
    source "$1"
    "$2"
)

# run_checks FILE...: runs all of them, even after one fails.
run_checks() {
    local file name listed status started wanted=() summary=() failures=0
    for file; do
        read -r -a listed <<<"$(call_check "$file" packages)"
        wanted+=("${listed[@]}")
    done
    need "${wanted[@]}"

    for file; do
        name=$(basename "$file" .sh)
        echo "== $name"
        started=$SECONDS
        # Not `call_check || ...`: that would turn `set -e` off inside the check.
        set +e
        call_check "$file" check
        status=$?
        set -e
        if ((status == 0)); then
            summary+=("ok      $name ($((SECONDS - started)) s)")
        else
            summary+=("FAILED  $name")
            failures=$((failures + 1))
        fi
    done
    printf '%s\n' "" "${summary[@]}" "checks: $(($# - failures)) passed, $failures failed"
    ((failures == 0))
}

# run_named_checks NAME...
run_named_checks() {
    local name files=()
    for name; do
        local matches=("$root"/scripts/checks/*/"$name.sh")
        [[ -f ${matches[0]} ]] || usage_error "unknown check '$name'"
        files+=("${matches[0]}")
    done
    run_checks "${files[@]}"
}
