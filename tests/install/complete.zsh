# Types a line and Tab at a real zsh, and prints what the line became. Usage: zsh -f complete.zsh FOLDER LINE
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D"
zpty -w shell 'show() { print -r "<$BUFFER>" DONE$((1 + 1)); }; zle -N show; bindkey "^T" show; print READY$((1 + 1))'
zpty -r shell seen '*READY2*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell seen '*DONE2*'
print -r -- $seen
zpty -d shell
