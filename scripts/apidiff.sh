#!/usr/bin/env bash
# Usage: scripts/apidiff.sh [REV]
#
# Lists the changes to public packages, from commit REV (by default HEAD) to the
# working tree, that can break a program which imports them. Exits with 0 if
# there is none, 1 if there is one, and 2 if it could not tell.
set -Eeuo pipefail
trap 'exit 2' ERR

cd "$(dirname "$0")/.."
rev=${1:-HEAD}
if (($# > 1)) || ! commit=$(git rev-parse --quiet --verify --end-of-options "$rev^{commit}"); then
	echo "usage: $0 [REV], where REV names a commit" >&2
	exit 2
fi

apidiff=$(scripts/tool.sh apidiff)
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
old=$tmp/old
mkdir "$old"
git archive "$commit" | tar -x -C "$old"
export GOWORK=off

# changes prints the incompatible changes of one package.
changes() {
	if [[ -z $(go list -e -f '{{.Name}}' "$1") ]]; then
		echo "- package removed"
		return
	fi
	go -C "$old" build "$1"
	go build "$1"
	(cd "$old" && "$apidiff" -allow-internal -w "$tmp/export" "$1")
	"$apidiff" -allow-internal -incompatible "$tmp/export" "$1"
}

go -C "$old" list -f '{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}} {{.Dir}} {{join .Imports " "}}{{end}}' ./... >"$tmp/packages"
while read -r package dir imports; do
	[[ $package/ != */internal/* ]] || continue
	changes "$package" | sed "s|^- |${package##*/}: |"

	# apidiff compares a type of another package by name alone. So for each public
	# alias of an internal type, look at that type's fields and methods where it lives.
	sed -nE 's/^(type |[[:blank:]])([A-Z][[:alnum:]_]*) += ([a-z][[:alnum:]]*)\.([A-Z][[:alnum:]_]*).*/\2 \3 \4/p' "$dir"/*.go >"$tmp/aliases"
	while read -r alias home name; do
		for import in $imports; do
			[[ $import == */internal/"$home" ]] || continue
			[[ -e $tmp/changes-$home ]] || changes "$import" >"$tmp/changes-$home"
			sed -nE "s/^- (\(\*)?$name(\)?[.:,])/${package##*/}: \1$alias\2/p" "$tmp/changes-$home"
		done
	done <"$tmp/aliases"
done <"$tmp/packages" >"$tmp/report"

if [[ -s $tmp/report ]]; then
	sort -u "$tmp/report"
	exit 1
fi
echo "no incompatible change since $rev"
