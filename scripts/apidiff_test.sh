#!/usr/bin/env bash
# Tests apidiff.sh on a small module of its own. Every change is committed before
# the check runs, as it is in CI.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
"$scripts/tool.sh" apidiff >/dev/null # Its first build is not silent.
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp"
export LC_ALL=C

commit() {
	git add -A
	git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm change
}

# expect STATUS OUTPUT [REV]
expect() {
	local got status=0
	got=$(scripts/apidiff.sh "${@:3}" 2>&1) || status=$?
	if [[ $status != "$1" || $got != $2 ]]; then # OUTPUT is a pattern.
		printf 'line %s: want status %s and\n%s\ngot status %s and\n%s\n' "${BASH_LINENO[0]}" "$1" "$2" "$status" "$got" >&2
		exit 1
	fi
}

# edit SCRIPT FILE changes a file with sed.
edit() { sed "$1" "$2" >edited && mv edited "$2"; }

mkdir -p scripts api gone tool internal/core
cp "$scripts"/{apidiff,tool}.sh scripts
printf 'module example.com/m\n\ngo 1.25\n' >go.mod
echo 'package gone' >gone/gone.go
printf 'package main\n\nfunc main() {}\n' >tool/main.go
printf 'package api\n\nfunc Removed() {}\n' >api/api.go
cat >api/error.go <<'GO'
package api

import "example.com/m/internal/core"

type Error = core.Error
GO
cat >internal/core/core.go <<'GO'
package core

type Error struct {
	Offset int
}

func (*Error) Unwrap() error { return nil }

func Private() {}
GO
git init -q .
commit
git rev-parse HEAD >scripts/release.txt
commit
expect 2 'this clone has no commit no-such-commit*' no-such-commit

# Additions, and changes to commands and internal packages, break nothing.
rm -r tool
echo 'func Added() {}' >>api/api.go
edit /Private/d internal/core/core.go
mkdir internal/group
mv internal/core internal/group
edit 's|internal/core|internal/group/core|' api/error.go
commit
expect 0 'no incompatible change since *'

# What the type behind an alias loses is found in the package that it moved to.
members='api.Error.Offset: removed
internal/core.(\*Error).Unwrap, method set of \*Error: removed'
edit '/Offset/d; /Unwrap/d' internal/group/core/core.go
commit
expect 1 "$members"
git reset -q --hard HEAD^

# An alias may become a declared type, which must keep the fields and methods.
sed 's/package core/package api/' internal/group/core/core.go >api/error.go
rm -r internal
commit
expect 0 'no incompatible change since *'
edit 's/Offset int/Offset string/' api/error.go
commit
expect 1 'api.Error.Offset: changed from int to string'
edit '/Offset/d; /Unwrap/d' api/error.go
commit
expect 1 "$members"

edit /Removed/d api/api.go
rm -r gone api/error.go
commit
expect 1 'api.Error: removed
api.Removed: removed
package example.com/m/gone: removed'
expect 0 'no incompatible change since HEAD' HEAD

echo 'func broken(' >>api/api.go
expect 2 '*api.go:*'
echo "apidiff.sh passes its tests"
