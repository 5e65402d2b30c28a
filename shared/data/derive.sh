#!/bin/sh
# Derives an edition's word lists from SCOWL, as Debian's `scowl` package installs it (in UTF-8),
# and from the labelled files in the edition's folder.
# A released edition never changes: to grow the list, make a new folder and give it a recipe below.
#
# Usage: derive.sh EDITION_FOLDER [SCOWL_FOLDER]
set -eu
export LC_ALL=C

edition=${1:?usage: derive.sh EDITION_FOLDER [SCOWL_FOLDER]}
scowl=${2:-/usr/share/dict/scowl}

fail() { echo "derive.sh: $1" >&2; exit 1; }

need() {
    for file in "$@"; do [ -r "$edition/$file.txt" ] || fail "cannot read $edition/$file.txt"; done
}

scowl_words() {
    for size in "$@"; do
        cat "$scowl/english-words.$size" "$scowl/american-words.$size" "$scowl/british-words.$size"
    done
}

# In the C locale, iconv would turn an accented letter into a question mark.
fold_accents() { LC_ALL=C.UTF-8 iconv -f UTF-8 -t ASCII//TRANSLIT; }

four_letters() { grep -axE '[a-z]{4}' | tr '[:lower:]' '[:upper:]' | sort -u; }
with() { cat - "$edition/$1.txt" | grep -v '^#' | sort -u; }
without() { grep -vxFf "$edition/$1.txt"; }

[ -r "$scowl/english-words.10" ] || fail "cannot read $scowl/english-words.10"

case $(basename "$edition") in
e1)
    need slurs crude
    scowl_words 10 20 | four_letters | without slurs | without crude >"$edition/common.txt"
    scowl_words 10 20 35 40 50 | four_letters | without slurs >"$edition/accepted.txt"
    wc -l "$edition/common.txt" "$edition/accepted.txt"
    ;;
e2)
    need offensive crude double-meanings added unfamiliar familiar-added
    scowl_words 20 | fold_accents | grep -x cafe >/dev/null ||
        fail "cannot fold accents: that needs SCOWL in UTF-8 and the C.UTF-8 locale"
    scowl_words 10 20 35 40 50 55 60 70 | fold_accents | four_letters | with added |
        without offensive >"$edition/accepted.txt"
    scowl_words 10 20 35 | fold_accents | four_letters | with familiar-added |
        without unfamiliar | without crude | without double-meanings | without offensive >"$edition/familiar.txt"
    scowl_words 10 20 | fold_accents | four_letters | comm -12 - "$edition/familiar.txt" >"$edition/common.txt"
    wc -l "$edition/common.txt" "$edition/familiar.txt" "$edition/accepted.txt"
    ;;
*) fail "no recipe for $edition: the folder must be named e1 or e2" ;;
esac
