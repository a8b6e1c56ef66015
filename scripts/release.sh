#!/usr/bin/env bash
# Builds the release archives and their SHA256SUMS from a git checkout.
#
#   scripts/release.sh [FOLDER [OS/ARCH...]]
#
# FOLDER is dist by default, and the targets are Linux, macOS and Windows on amd64
# and arm64. An archive holds both commands, the manual and the sample data.
# The version is the constant in cmd/internal/kit/version.go.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/dist}"
out=$(cd "${1:-$root/dist}" && pwd)
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=({linux,darwin,windows}/{amd64,arm64})
cd "$root"

version=$(sed -n 's/^const release = "\(.*\)"$/\1/p' cmd/internal/kit/version.go)
if [ -z "$version" ]; then
	echo "release: cmd/internal/kit/version.go names no release" >&2
	exit 1
fi
if [ -n "$(git status --porcelain --untracked-files=no)" ]; then
	echo "release: commit your changes first, so that the programs and the manual agree" >&2
	exit 1
fi
contents=()
while IFS= read -r path; do
	contents+=("$path")
done < <(git ls-files 'README*' 'LICENSE*' docs data ':!*.go')

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
archives=()
for target in "${targets[@]}"; do
	os=${target%/*} arch=${target#*/}
	name=mexbase-$version-$os-$arch
	exe='' archive=$name.tar.gz
	[ "$os" != windows ] || exe=.exe archive=$name.zip
	# The tag drops a generator of manual pages, which every lookup would wait for.
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -buildvcs=true -trimpath -tags urfave_cli_no_docs -ldflags='-s -w' \
		-o "$work/$name/" ./cmd/tablegen ./cmd/query
	git -c tar.umask=022 archive --prefix="$name/" -o "$out/$archive" \
		--add-file="$work/$name/tablegen$exe" --add-file="$work/$name/query$exe" HEAD "${contents[@]}"
	archives+=("$archive")
	echo "$out/$archive"
done

cd "$out"
if command -v sha256sum >/dev/null; then
	sha256sum "${archives[@]}"
else
	shasum -a 256 "${archives[@]}"
fi >SHA256SUMS
