# shellcheck shell=bash
# Maps collide where Tiled draws them, pixel by pixel. The check fails if Tiled cannot be run.

packages() { test_packages tiled; }

check() {
    build_with_gcc
    if [[ ! -x build/checks/gcc/tests/test-tiled-drawing ]]; then
        echo "test-tiled-drawing was not built: it needs the loader and Cairo" >&2
        return 1
    fi
    mkdir -p build/checks/tiled
    cd build/checks/tiled || return
    QT_QPA_PLATFORM=offscreen ../gcc/tests/test-tiled-drawing
}
