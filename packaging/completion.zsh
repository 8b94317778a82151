#compdef fewest
# Zsh completion for fewest. The commands and flags come from its --help.
local -a choices
if ((CURRENT == 2)); then
  choices=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z][a-z]*\)  *\(.*\)/\1:\2/p')"})
  _describe command choices
elif [[ $PREFIX == -* ]]; then
  compadd -- $($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-[a-z],\)\{0,1\}\(--[a-z-]*\).*/\2/p')
else
  _files
fi
