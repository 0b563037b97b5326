# Turns --help into a manual page. Help is paragraphs: the usage, a summary, and then option
# groups, indented lists and prose.
function escaped(text)
{
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/…/, "...", text)
    return "\\&" text
}

# An indented line: a term, and perhaps its meaning after two spaces or more.
function item(line)
{
    if (line ~ /^     /) {
        sub(/^ +/, "", line)
        return escaped(line) "\n"
    }
    sub(/^ +/, "", line)
    if (!match(line, /  +/))
        return ".TP\n\\fB" escaped(line) "\\fR\n"
    return ".TP\n\\fB" escaped(substr(line, 1, RSTART - 1)) "\\fR\n" \
        escaped(substr(line, RSTART + RLENGTH)) "\n"
}

BEGIN { RS = ""; FS = "\n" }
NR == 1 { sub(/^Usage:[ \n]*/, ""); usage = $0; next }
NR == 2 { summary = $1; next }
$1 ~ /Options:$/ {
    for (i = 2; i <= NF; i++)
        options = options item($i)
    next
}
{
    for (i = 1; i <= NF; i++) {
        starts_prose = i == 1 || $(i - 1) ~ /^ /
        description = description ($i ~ /^ / ? item($i) : (starts_prose ? ".PP\n" : "") escaped($i) "\n")
    }
}

END {
    printf ".TH %s 1 \"\" \"%s\"\n.nh\n.ad l\n", toupper(name), version
    printf ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n%s\n", name, summary, escaped(usage)
    if (description)
        printf ".SH DESCRIPTION\n%s", description
    if (options)
        printf ".SH OPTIONS\n%s", options
    gsub(/ /, "(1), ", related)
    printf ".SH SEE ALSO\n%s(1)\n", escaped(related)
}
