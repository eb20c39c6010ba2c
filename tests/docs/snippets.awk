# Writes each `c` block of Markdown pages into `folder`, as PAGE-LINE.program.c if it has a main()
# and else as PAGE-LINE.fragment.c. A program's stated output goes to PAGE-LINE.output.

function place(line) { return "#line " line " \"" FILENAME "\"\n" }

function finish(    file) {
    if (name == "") return
    if (whole ~ /int main\(/) {
        file = folder "/" name ".program.c"
        printf "%s", whole > file
    } else {
        file = folder "/" name ".fragment.c"
        printf "#include \"prelude.h\"\n%sint fragment(%s) {\n{\n%s}\nreturn 0;\n}\n", top,
            parameters, body > file
    }
    close(file)
    name = whole = top = body = ""
}

fence && /^ *```$/ { fence = ""; next }
fence == "output" { print > (folder "/" name ".output") }
fence == "c" {
    whole = whole place(FNR) $0 "\n"
    # Includes and functions cannot stand inside the function that holds a fragment.
    if (/^static .*[{]$/) in_function = 1
    if (in_function || /^#include/) top = top place(FNR) $0 "\n"
    else body = body place(FNR) $0 "\n"
    if (/^[}]/) in_function = 0
}
fence { next }

/^<!-- .* -->$/ { note = substr($0, 6, length($0) - 9); next }
/^ *```/ {
    fence = /^ *```c$/ ? "c" : note == "output" ? "output" : "other"
    if (fence == "c" && note != "continues") {
        finish()
        name = FILENAME "-" FNR
        gsub(/\//, "-", name)
        parameters = sub(/^given: /, "", note) ? note : "void"
    }
}
/./ { note = "" }

END { finish() }
