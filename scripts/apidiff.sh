#!/usr/bin/env bash
# Usage: scripts/apidiff.sh [REV]
#
# Lists the changes to public packages, from commit REV to the working tree, that
# can break a program which imports them. REV is by default the release, which
# scripts/release.txt names. Exits with 0 if there is no such change, 1 if there
# is one, and 2 if it could not tell.
set -Eeuo pipefail
trap 'exit 2' ERR

cd "$(dirname "$0")/.."
if (($# > 1)); then
	echo "usage: $0 [REV]" >&2
	exit 2
fi
rev=${1:-$(<scripts/release.txt)}
if ! commit=$(git rev-parse --quiet --verify --end-of-options "$rev^{commit}"); then
	echo "this clone has no commit $rev; if it is shallow, run git fetch --unshallow" >&2
	exit 2
fi

apidiff=$(scripts/tool.sh apidiff)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
old=$tmp/old new=$tmp/new
mkdir "$old" "$new"
git archive "$commit" | tar -x -C "$old"
tar -c --exclude=.git . | tar -x -C "$new"
export GOWORK=off
module=$(go -C "$old" list -m)

# type_names TREE DIR PATTERN prints the types of a package whose declaration goes on with PATTERN.
type_names() {
	go -C "$1" doc -short "./$2" | sed -nE "s/^ *type ([[:alnum:]_]+) $3.*/\1/p" | sort
}

# probe DIR NAME FORM writes a package below DIR in both trees. It declares a type
# of the given form from each of DIR's types that $tmp/aliases lists.
probe() {
	local tree
	for tree in "$old" "$new"; do
		mkdir "$tree/$1/$2"
		printf 'package probe\nimport p "%s"\n' "$module/$1" >"$tree/$1/$2/probe.go"
		sed "s/.*/type & $3/" "$tmp/aliases" >>"$tree/$1/$2/probe.go"
	done
}

: >"$tmp/harmless"
go -C "$old" list -f '{{if .GoFiles}}{{.Name}} {{.ImportPath}}{{end}}' ./... >"$tmp/packages"
while read -r name package; do
	dir=${package#"$module"/}
	if [[ $name == main ]]; then
		rm "$old/$dir"/*.go # No program can import a command.
	elif [[ /$dir/ != */internal/* && -n $(go -C "$new" list -e -f '{{.Name}}' "./$dir") ]]; then
		# apidiff compares a type of another package by name alone, so it does not look
		# behind an alias. It does compare types that are declared from the alias, wherever
		# the type now lives. A copy has its fields, and a struct that embeds it its methods.
		type_names "$old" "$dir" = >"$tmp/were-aliases"
		[[ -s $tmp/were-aliases ]] || continue
		type_names "$new" "$dir" '' | comm -12 "$tmp/were-aliases" - >"$tmp/aliases"
		[[ -s $tmp/aliases ]] || continue
		probe "$dir" probe-fields 'p.&'
		probe "$dir" probe-methods 'struct{ p.& }'
		# Where an internal type lives is no part of the API, though apidiff reports a move.
		sed "s|.*|^${dir}[.]&([.]&)?: changed from $module/internal/|" "$tmp/aliases" >>"$tmp/harmless"
	fi
done <"$tmp/packages"

# compare TREE ARG... runs apidiff in a tree, without its note on each internal package.
compare() {
	(cd "$1" && "$apidiff" -m "${@:2}" "$module") 2>&1 >>"$tmp/report" | sed '/^Ignoring internal package/d' >&2
}
compare "$old" -w "$tmp/export"
compare "$new" -incompatible "$tmp/export"

sed -E 's/^- (\.\/)?//; s/\/probe-(fields|methods)//g' "$tmp/report" | sort -u >"$tmp/changes"
if grep -vEf "$tmp/harmless" "$tmp/changes"; then
	exit 1
fi
echo "no incompatible change since $rev"
