# shellcheck shell=bash
# The whole benchmark: its tables, its plots, and their places in the manual.

: "${root:?is the folder of the project, which dev sets}"

# bench_and_plot PROGRAM FOLDER ARGUMENT...: FOLDER is emptied, and receives the tables and plots.
bench_and_plot() {
    rm -rf "$2"
    mkdir -p "$2"
    "$1" --save "$2" "${@:3}"
    (cd "$2" && gnuplot "$root/bench/plots.gp")
    echo "dev: the plots are in $2" >&2
}

# with_tables PAGE FOLDER [some]: prints the page, with FOLDER/NAME.md in place of all that stands
# between the lines <!-- bench:NAME --> and <!-- /bench -->. With `some`, a table that is not in
# FOLDER stays as it is.
with_tables() {
    local line inside=
    while IFS= read -r line; do
        [[ $line != '<!-- /bench -->' ]] || inside=
        [[ -n $inside ]] || printf '%s\n' "$line"
        if [[ $line =~ ^'<!-- bench:'([a-z_]+)' -->'$ ]]; then
            [[ -z ${3-} || -f $2/${BASH_REMATCH[1]}.md ]] || continue
            inside=1
            printf '\n'
            cat "$2/${BASH_REMATCH[1]}.md" || return
            printf '\n'
        fi
    done <"$1"
    if [[ -n $inside ]]; then
        echo "dev: $1 lacks its last <!-- /bench -->" >&2
        return 1
    fi
}

# update_bench_docs FOLDER [some]: without `some`, nothing is changed unless every table is there.
# Only the plots that the manual shows are copied.
update_bench_docs() {
    local page=docs/reference/benchmarks.md plot
    with_tables "$root/README.md" "$@" >"$1/readme.page"
    with_tables "$root/$page" "$@" >"$1/benchmarks.page"
    cp "$1/readme.page" "$root/README.md"
    cp "$1/benchmarks.page" "$root/$page"
    for plot in "$1"/bench-*.png; do
        if grep -qF "images/${plot##*/}" "$root/$page"; then
            cp "$plot" "$root/docs/images"
        fi
    done
    echo "dev: updated README.md, $page and docs/images" >&2
}

# bench ARGUMENT...
bench() {
    local program=$root/build/abut-bench folder=$root/build/bench-results
    case $* in
    "") bench_and_plot "$program" "$folder" ;;
    --update-docs)
        bench_and_plot "$program" "$folder"
        update_bench_docs "$folder"
        ;;
    --update-docs\ *)
        bench_and_plot "$program" "$folder" "${@:2}"
        update_bench_docs "$folder" some
        ;;
    *) exec "$program" "$@" ;;
    esac
}
