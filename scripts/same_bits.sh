# shellcheck shell=bash
# Building tests/same_bits in many ways, and comparing what each build prints with a reference.

: "${root:?is the folder of the project, which dev sets}"

# scene_packages EXTRA...
scene_packages() {
    echo gcc libc6-dev cmake ninja-build pkg-config "${loader_packages[@]:?}" "$@"
}

# build_scene NAME FLAGS CMAKE_OPTION...: makes build/checks/bits-NAME/same-bits.
build_scene() {
    local folder=$root/build/checks/bits-$1
    cmake -G Ninja -S "$root/tests/same_bits" -B "$folder" --log-level=WARNING -DABUT_WERROR=ON \
        "-DBAKED_STAGE=$root/build/checks/bits-gcc-O3/baked_stage.c" \
        -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=$2" "${@:3}" >/dev/null
    cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" -- --quiet -k 0 >&2
}

# Sets `reference` to what gcc -O3 prints on this machine, and `native_lanes` to its widest lanes.
# This build alone has the loader, and bakes the stage of Ramps for the others.
play_reference() {
    CC=gcc build_scene gcc-O3 -O3 -DABUT_LOAD=ON
    reference=$("$root/build/checks/bits-gcc-O3/same-bits")
    native_lanes=$(field best "$reference")
    describe "gcc -O3" "$reference"
}

# field NAME OUTPUT
field() {
    sed -n "s/^$1 //p" <<<"$2"
}

# describe LABEL OUTPUT
describe() {
    echo "$(field hash "$2")  $1 (lanes: $(field lanes "$2"); threads: $(field threads "$2"))"
}

# expect_same_bits LABEL WIDEST_LANES COMMAND...
expect_same_bits() {
    local output
    output=$("${@:3}")
    output=${output//$'\r'/}
    describe "$1" "$output"
    if [[ $(field best "$output") != "$2" ]]; then
        echo "$1: the $2 lanes did not run" >&2
        return 1
    fi
    diff <(grep -E '^(part|hash) ' <<<"$reference") <(grep -E '^(part|hash) ' <<<"$output")
}

# try_native NAME COMPILER FLAGS CMAKE_OPTION...
try_native() {
    CC=$2 build_scene "$1" "$3" "${@:4}"
    expect_same_bits "$2 $3" "$native_lanes" "$root/build/checks/bits-$1/same-bits"
}
