# shellcheck shell=bash
# Running a libFuzzer target of tests/fuzz. What it learns and what it finds stay in build/fuzz.

: "${root:?is the folder of the project, which dev sets}"

# fuzz TARGET SECONDS
fuzz() {
    need "${core_packages[@]:?}" "${loader_packages[@]:?}" libcmocka-dev libgeos-dev clang \
        libclang-rt-14-dev
    local folder=$root/build/fuzz options=()
    local flags="-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
    CC=clang cmake -G Ninja -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
        -DABUT_CLI=OFF -DABUT_TESTS=ON -DABUT_FUZZ=ON "-DCMAKE_C_FLAGS=$flags" >/dev/null
    cmake --build "$folder" --target "fuzz-$1" >&2
    [[ ! -f $root/tests/fuzz/$1.dict ]] || options=("-dict=$root/tests/fuzz/$1.dict")
    mkdir -p "$folder/corpus/$1"
    UBSAN_OPTIONS=print_stacktrace=1 "$folder/fuzz-$1" "-max_total_time=$2" -max_len=8192 \
        -timeout=20 -print_final_stats=1 "-artifact_prefix=$folder/$1-" "${options[@]}" \
        "$folder/corpus/$1" "$root/tests/fuzz/corpus/$1"
}
