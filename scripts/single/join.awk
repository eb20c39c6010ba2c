# Copies its input, and pastes in place of each `#include "name"` the file `folder`/name, as the C
# preprocessor would. It renames nothing, so no two sources may define the same name.
#
# A header with an include guard is pasted only once, unless that once was inside an `#if`, which
# the compiler may skip. A header with no guard is pasted every time: those are the ones that are
# compiled once for each SIMD width (src/base/simd/per_width.h).

function copy_line(line, inside_if,    parts) {
    if (line ~ /^#include <abut\//) {
        print "#include \"abut.h\"" # The joined header has every public header in it.
    } else if (line ~ /^#include "/) {
        split(line, parts, "\"")
        paste(folder "/" parts[2], inside_if)
    } else {
        print line
    }
}

function paste(path, inside_if,    line, status, open_ifs) {
    if (path in pasted) return
    print "\n// ---- " path
    while ((status = (getline line < path)) > 0) {
        if (line ~ /^#ifndef ABUT_[A-Z0-9_]*H$/) pasted[path] = 1
        else open_ifs += (line ~ /^#if/) - (line ~ /^#endif/)
        copy_line(line, inside_if || open_ifs > 0)
    }
    if (status < 0) {
        print "single file: cannot read " path | "cat >&2"
        exit 1
    }
    close(path)
    if (inside_if) delete pasted[path]
    print "// ---- End of " path
}

{ copy_line($0, 0) }
