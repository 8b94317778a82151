# Bash completion for fewest. The commands, flags and choices come from its --help.
_fewest() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]} choices
  if ((COMP_CWORD == 1)); then
    choices="$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p') --help --version"
  elif [[ $word == -* ]]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p')
  elif [[ $before =~ ^--[a-z-]+$ ]]; then
    choices=$("$1" "$command" --help 2>/dev/null | sed -n "s/^  $before \([a-z]*|[a-z|]*\).*/\1/p" | tr '|' ' ')
  elif ((COMP_CWORD == 2)); then
    case $command in
      compare | generate) choices='maze puzzle' ;;
      tables) choices='list build verify clear' ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _fewest fewest
