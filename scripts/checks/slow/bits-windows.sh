# shellcheck shell=bash
# The same bits on Windows, built by MinGW, under Wine.

packages() { scene_packages gcc-mingw-w64-x86-64-win32 wine wine64; }

check() {
    play_reference
    build_scene windows -O3 --toolchain "$PWD/cmake/x86_64-windows.cmake"
    # A Wine of its own, with no display, that does not offer to download .NET or a browser.
    export WINEPREFIX=$PWD/build/checks/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    unset DISPLAY WAYLAND_DISPLAY
    expect_same_bits "Windows, MinGW -O3" "${native_lanes:?}" \
        wine build/checks/bits-windows/same-bits.exe
}
