# shellcheck shell=bash
# Running CMake and listing sources. Builds report on standard error, so that the standard output
# of `./dev run --json` is only the program's.

: "${root:?is the folder of the project, which dev sets}"

# build_in FOLDER CMAKE_OPTION...: builds all, or only $build_target if that is set.
build_in() {
    local folder=$root/$1
    # A folder that was configured by hand keeps its own generator.
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "${@:2}" >/dev/null
    local keep_going=()
    [[ ! -f $folder/build.ninja ]] || keep_going=(-- -k 0)
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" \
        ${build_target:+--target "$build_target"} "${keep_going[@]}" >&2
}

# build_release CMAKE_OPTION...: what a user gets, in build/.
build_release() {
    build_in build -DCMAKE_BUILD_TYPE=Release -DABUT_TESTS=OFF -DABUT_EXAMPLES=OFF "$@"
}

# build_strict NAME CMAKE_OPTION...: with the tests, and warnings as errors, in build/checks/NAME.
build_strict() {
    build_in "build/checks/$1" -DABUT_TESTS=ON -DABUT_WERROR=ON "${@:2}"
}

build_with_gcc() {
    CC=gcc CXX=g++ build_strict gcc -DABUT_BENCH=ON -DABUT_EXAMPLES=ON
}

# clang-tidy runs inside each compile rule, so it is parallel and skips files that have not changed.
# The checksum is part of the rule, so that a change to the checks does rerun them.
build_with_clang_tidy() {
    local checksum
    read -r checksum _ <<<"$(cksum "$root/.clang-tidy")"
    local tidy="clang-tidy;--quiet;--extra-arg=-fno-caret-diagnostics;--extra-arg=-DCHECKS=$checksum"
    CC=clang CXX=clang++ build_strict clang -DABUT_BENCH=ON -DABUT_EXAMPLES=ON \
        "-DCMAKE_C_CLANG_TIDY=$tidy" "-DCMAKE_CXX_CLANG_TIDY=$tidy"
}

# The API reference, in build/docs/html. Any warning fails it.
build_reference() {
    rm -rf "$root/build/docs/html"
    mkdir -p "$root/build/docs"
    (cd "$root" && doxygen Doxyfile)
}

# run_tests NAME
run_tests() {
    ctest --test-dir "$root/build/checks/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" \
        --output-on-failure --no-tests=error --timeout 300
}

# find_sources FIND_ARGUMENT...
find_sources() {
    (cd "$root" && find . -type d \( -path './build*' -o -name .git -o -name node_modules \) -prune \
        -o -type f "$@")
}

# on_c_sources COMMAND...
on_c_sources() {
    find_sources \( -name '*.[ch]' -o -name '*.inc' -o -name '*.cpp' \) -exec "$@" {} +
}
