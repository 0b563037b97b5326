# shellcheck shell=bash
# Completes gputrace's commands and flags from its own --help, and anything else as a file.
_gputrace() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
    elif [[ $3 == -- ]]; then
        choices=$(compgen -c -- "$word")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
}
complete -o default -F _gputrace gputrace
