# shellcheck shell=bash
# For the tests of HTML pages.

# page_data FILE: prints the JSON that a page draws.
page_data() {
    sed -n '/^<script id="data"/{n;p;q}' "$1" | base64 -d | gunzip
}

# in_browser SCRIPT [ARGUMENT...]: runs tests/browser/SCRIPT.js.
in_browser() {
    node "$ROOT/tests/browser/$1.js" "${@:2}"
}
