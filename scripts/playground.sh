# shellcheck shell=bash
# The playground: a static site in js/playground/build.

: "${root:?is the folder of the project, which dev sets}"

# build_playground ABUT: the path of the command, which bakes the ramp stage.
build_playground() (
    build_js
    local site=$root/js/playground/build
    rm -rf "$site"
    cp -R "$root/js/playground/static" "$site"
    cd "$root" || return
    "$1" bake examples/ramps.tmx -o "$site/ramps.abut" >&2
    cd js || return
    npx --no-install esbuild playground/src/main.ts --bundle --format=esm --target=es2022 --minify \
        --log-level=warning --outdir="$site"
)

# serve_playground PORT: until it is interrupted. Without --watch=forever it would also stop at the
# end of its standard input.
serve_playground() {
    cd "$root/js" || return
    exec node_modules/.bin/esbuild --servedir=playground/build --serve="127.0.0.1:$1" --watch=forever
}
