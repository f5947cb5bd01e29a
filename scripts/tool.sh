#!/usr/bin/env bash
# Usage: scripts/tool.sh NAME
#
# Prints the path of a development tool at its pinned version, after installing it
# into the user's cache folder if it is not there. Tools stay out of go.mod.
set -euo pipefail

case ${1-} in
apidiff) package=golang.org/x/exp/cmd/apidiff version=v0.0.0-20250305212735-054e65f0b394 ;;
golangci-lint) package=github.com/golangci/golangci-lint/v2/cmd/golangci-lint version=v2.12.2 ;;
*)
	echo "usage: $0 apidiff|golangci-lint" >&2
	exit 2
	;;
esac

# These tools read the compiler's output, so each Go release gets its own build.
read -r _ _ release _ < <(go version)
bin=${XDG_CACHE_HOME:-$HOME/.cache}/packetstruct/$1-$version-$release
# Building the linter takes minutes, so conda-forge's build is tried first.
if [[ ! -x $bin/$1 && $1 == golangci-lint ]] && command -v micromamba >/dev/null &&
	micromamba create -qy -p "$bin.conda" -c conda-forge "$1=${version#v}" >&2 &&
	"$bin.conda/bin/$1" version | grep -q "built with ${release%.*}"; then
	mkdir -p "$bin"
	ln -sf "$bin.conda/bin/$1" "$bin/$1"
fi
if [[ ! -x $bin/$1 ]]; then
	GOBIN=$bin go install "$package@$version" >&2
fi
echo "$bin/$1"
