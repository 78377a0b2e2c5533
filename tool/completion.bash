# shellcheck shell=bash
# Bash completion for leo2omp. The options come from its own --help.

_leo2omp() {
  local word=${COMP_WORDS[COMP_CWORD]} options
  COMPREPLY=()
  # What follows -- is the compiler's, and what is no option is a path.
  [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]] || return 0
  options=$("$1" --help | sed -nE 's/^  (-., |    )(--[a-z-]+=?).*/\2/p')
  mapfile -t COMPREPLY < <(compgen -W "$options" -- "$word")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _leo2omp leo2omp
