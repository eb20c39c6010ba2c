# shellcheck shell=bash
# The core as one source and one header.

: "${root:?is the folder of the project, which dev sets}"

# write_single_file FOLDER
write_single_file() (
    export LC_ALL=C
    mkdir -p "$1"
    folder=$(cd "$1" && pwd)
    cd "$root" || exit
    version=$(sed -n 's/^project(abut VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
    sources=()
    for source in src/*/*.c; do
        [[ $source == src/load/* ]] || sources+=("$source")
    done
    join=(awk -v "version=$version" -f scripts/single/rename.awk -f scripts/single/join.awk)
    "${join[@]}" include/abut/abut.h >"$folder/abut.h.new"
    "${join[@]}" "${sources[@]}" >"$folder/abut.c.new"
    for file in "$folder"/abut.{h,c}; do
        # A file that has not changed keeps its date, and is not compiled again.
        if cmp -s "$file.new" "$file"; then rm "$file.new"; else mv "$file.new" "$file"; fi
    done
)
