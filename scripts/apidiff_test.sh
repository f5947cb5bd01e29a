#!/usr/bin/env bash
# Tests apidiff.sh on a small module of its own.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
"$scripts/tool.sh" apidiff >/dev/null # Its first build is not silent.
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
cd "$tmp"
mkdir -p scripts api gone internal/core
cp "$scripts"/{apidiff,tool}.sh scripts
printf 'module example.com/m\n\ngo 1.25\n' >go.mod
echo 'package gone' >gone/gone.go
cat >api/api.go <<'GO'
package api

import "example.com/m/internal/core"

type Fault = core.Error

func Removed() {}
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
git add .
git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first

# expect STATUS OUTPUT [REV]
expect() {
	local got status=0
	got=$(scripts/apidiff.sh "${@:3}" 2>&1) || status=$?
	if [[ $status != "$1" || $got != $2 ]]; then # OUTPUT is a pattern.
		printf 'want status %s and\n%s\ngot status %s and\n%s\n' "$1" "$2" "$status" "$got" >&2
		exit 1
	fi
}

# drop WORD FILE removes the lines that hold a word.
drop() { grep -v "$1" "$2" >kept && mv kept "$2"; }

expect 0 'no incompatible change since HEAD'
expect 2 'usage: *' no-such-commit

echo 'func Added() {}' >>api/api.go
drop Private internal/core/core.go
expect 0 'no incompatible change since HEAD'

drop Removed api/api.go
drop Offset internal/core/core.go
drop Unwrap internal/core/core.go
rm -r gone
LC_ALL=C expect 1 'api: (\*Fault).Unwrap: removed
api: Fault.Offset: removed
api: Removed: removed
gone: package removed'

echo 'func broken(' >>api/api.go
expect 2 '*syntax error*'
echo "apidiff.sh passes its tests"
