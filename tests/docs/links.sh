#!/usr/bin/env bash
# Usage: links.sh PAGE...
# Checks that every relative link, anchor and image of the Markdown pages resolves.
set -euo pipefail

html() { cmark-gfm --unsafe --extension table "$1"; }

# As GitHub makes them from headings, with -1, -2 and so on after repeats.
anchors() {
    html "$1" | sed -n -E '/^<h[1-6]>/ { s/<[^>]*>|&[a-z]+;//g; s/[^[:alnum:] _-]//g; s/ /-/g; p; }' |
        awk '{ name = tolower($0); print seen[name]++ ? name "-" (seen[name] - 1) : name }'
}

links=0
failures=0
for page; do
    text=$(html "$page")
    while IFS='"' read -r _ link _; do
        [[ ! $link =~ ^[a-z]+: ]] || continue
        links=$((links + 1))
        file=$(dirname "$page")/${link%%#*}
        [[ $link != '#'* ]] || file=$page
        if [[ ! -e $file ]]; then
            fault="there is no such file"
        elif [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <<<"$(anchors "$file")"; then
            fault="there is no such heading"
        else
            continue
        fi
        echo "$page: $link: $fault" >&2
        failures=$((failures + 1))
    done < <(grep -o -E ' (href|src)="[^"]*"' <<<"$text")
done
echo "links: $links in $# pages, $failures broken"
((links > 0 && failures == 0))
