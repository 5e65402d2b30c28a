#!/bin/sh
# Derives an edition's word lists from SCOWL, as Debian's `scowl` package installs it.
# A released edition never changes: to grow the list, make a new folder with its own two exclusion files.
#
# Usage: derive.sh EDITION_FOLDER [SCOWL_FOLDER]
set -eu
export LC_ALL=C

edition=${1:?usage: derive.sh EDITION_FOLDER [SCOWL_FOLDER]}
scowl=${2:-/usr/share/dict/scowl}

for needed in "$scowl/english-words.10" "$edition/slurs.txt" "$edition/crude.txt"; do
    [ -r "$needed" ] || { echo "derive.sh: cannot read $needed" >&2; exit 1; }
done

four_letter_words() {
    for size in "$@"; do
        cat "$scowl/english-words.$size" "$scowl/american-words.$size" "$scowl/british-words.$size"
    done | grep -axE '[a-z]{4}' | tr '[:lower:]' '[:upper:]' | sort -u | grep -vxFf "$edition/slurs.txt"
}

four_letter_words 10 20 | grep -vxFf "$edition/crude.txt" >"$edition/common.txt"
four_letter_words 10 20 35 40 50 >"$edition/accepted.txt"
wc -l "$edition/common.txt" "$edition/accepted.txt"
