# shellcheck shell=bash
# Each way of installing, outside the checkout: the README's first program must print what it does
# in the tree. The single file has a check of its own.

packages() { test_packages "${cpack_packages[@]:?}" git binutils groff-base; }

# expect_linkage PROGRAM shared|static
expect_linkage() {
    local found=static
    [[ $(readelf --dynamic "$1") != *"[libabut.so.1]"* ]] || found=shared
    [[ $found == "$2" ]] || { echo "$1 is not linked to the $2 library" >&2 && return 1; }
}

# expect_programs LABEL FOLDER shared|static
expect_programs() {
    expect_first_program "$1, $3" "$2/first"
    expect_linkage "$2/first" "$3"
    "$2/load" "$work/stage.tmx"
    expect_linkage "$2/load" "$3"
}

# try_pkg_config LABEL PREFIX
try_pkg_config() {
    local flags pair folder
    folder=$(dirname "$(find "$2" -name abut.pc)")
    for pair in first:abut load:abut-load; do
        read -r -a flags <<<"$(PKG_CONFIG_PATH=$folder pkg-config --cflags --libs "${pair#*:}")"
        gcc "${pair%:*}.c" "${flags[@]}" "-Wl,-rpath,$folder/.." -o "shared/${pair%:*}"
        read -r -a flags <<<"$(PKG_CONFIG_PATH=$folder pkg-config --static --cflags --libs "${pair#*:}")"
        gcc -static "${pair%:*}.c" "${flags[@]}" -o "static/${pair%:*}"
    done
    expect_programs "$1, pkg-config" shared shared
    expect_programs "$1, pkg-config" static static
    "$2/bin/abut" run --bodies 10 --steps 1 >/dev/null
    test -s "$2/share/man/man1/abut.1"
}

# build_game FOLDER CMAKE_OPTION...: with pkg-config barred, since no way in may need it.
build_game() {
    CC=gcc cmake -G Ninja -S . -B "$@" --log-level=WARNING --no-warn-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON >/dev/null
    cmake --build "$1" -- --quiet
}

try_find_package() {
    build_game found -DWAY=package "-DCMAKE_PREFIX_PATH=$work/prefix"
    expect_programs find_package found shared
    build_game found -DFORM=-static
    expect_programs find_package found static
}

# try_source LABEL CMAKE_OPTION...
try_source() {
    # Without the intrinsics' headers and forced inlining, the core compiles much sooner.
    build_game "$@" "-DCMAKE_C_FLAGS=-DABUT_NO_SIMD -Dalways_inline=unused"
    expect_first_program "$1" "$1/first"
    diff <(find "$1" \( -name '*.a' -o -name '*.so' -o -name CTestTestfile.cmake \) -printf '%f\n') <(echo libabut.a)
}

check_man_page() {
    local page=prefix/share/man/man1/abut.1 name
    diff <(groff -man -ww -z "$page" 2>&1) /dev/null
    for name in run query info render check bake; do
        groff -man -Tascii -P-cbou "$page" | grep "^ *abut $name " >/dev/null
    done
}

check_exports() {
    local library
    for library in prefix/lib*/libabut{,-load}.so.1; do
        diff <(nm --dynamic --defined-only --just-symbols "$library" | sort) \
            <(nm --extern-only --defined-only --just-symbols "${library%.so.1}.a" | grep ^abut_ | sort)
    done
}

check() {
    local built=$PWD/build/checks/gcc
    build_target=abut-installed build_with_gcc
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    prepare_first_program "$work" "$built/src/libabut.a"
    cp tests/install/{CMakeLists.txt,load.c,stage.tmx} "$work"
    mkdir "$work"/{shared,static,source,tarball}
    cp -r CMakeLists.txt cmake include src "$work/source"
    cd "$work" || return

    cmake --install "$built" --prefix "$work/moved" >/dev/null
    mv moved prefix
    check_exports
    check_man_page
    try_pkg_config "cmake --install" "$work/prefix"
    try_find_package

    cpack --config "$built/CPackConfig.cmake" -B "$work/packages" -G "TGZ;DEB" >/dev/null
    tar -xzf packages/*.tar.gz -C tarball --strip-components=1
    try_pkg_config tarball "$work/tarball"
    dpkg-deb --extract packages/*.deb deb
    try_pkg_config .deb "$work/deb/usr"
    [[ $(dpkg-deb --field packages/*.deb Depends) == *libcairo2* ]]

    git -C source init --quiet --initial-branch=main
    git -C source add .
    git -C source -c user.name=check -c user.email= -c commit.gpgsign=false commit --quiet -m Abut
    try_source FetchContent -DWAY=fetch "-DSOURCE=file://$work/source"
    try_source add_subdirectory -DWAY=folder "-DSOURCE=$work/source"
}
