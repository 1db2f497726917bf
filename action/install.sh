# shellcheck shell=bash
# The first step of action.yml: puts a release on the job's PATH, and names its cache.
# It keeps to the bash 3.2 of macOS, and to the programs of Git for Windows.
set -euo pipefail

fail() {
	echo "::error title=pgxlint::$1"
	exit 1
}

version=v${PGXLINT_VERSION#v}
exact='^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$'
[[ $version =~ $exact ]] || fail "set the input 'version' to one release, such as v0.1.0"
command -v go >/dev/null || fail "pgxlint needs Go; run actions/setup-go first"

# The cache is in pgxlint's usual place. Its path is in the key, so the ~ is left to actions/cache.
# shellcheck disable=SC2088
case $RUNNER_OS in
Linux) os=linux format=tar.gz unpack='tar -xzf' sha256=sha256sum cache='~/.cache/pgxlint' ;;
macOS) os=darwin format=tar.gz unpack='tar -xzf' sha256='shasum -a 256' cache='~/Library/Caches/pgxlint' ;;
Windows) os=windows format=zip unpack='unzip -qo' sha256=sha256sum cache='~/AppData/Local/pgxlint' ;;
*) fail "there is no release for $RUNNER_OS" ;;
esac
case $RUNNER_ARCH in
X64) arch=amd64 ;;
ARM64) arch=arm64 ;;
*) fail "there is no release for $RUNNER_ARCH" ;;
esac

module=$(awk '$1 == "module" { print $2 }' <"$GITHUB_ACTION_PATH/go.mod" | tr -d '\r')
releases=${PGXLINT_DOWNLOAD_URL:-https://$module/releases/download}
archive=pgxlint_${version#v}_${os}_$arch.$format
bin=$RUNNER_TEMP/pgxlint-$version

# The service's go.mod may choose the toolchain, so these are asked in its directory.
go_version=$(go env GOVERSION)
go_root=$(go env GOROOT)
service=$(pwd -P)
service=${service#"$(cd "$GITHUB_WORKSPACE" && pwd -P)"}

mkdir -p "$bin"
cd "$bin"
for file in checksums.txt "$archive"; do
	curl --fail --silent --show-error --location --retry 3 --output "$file" --url "${releases%/}/$version/$file" ||
		fail "cannot download $file of $version"
done
listed=$(awk -v name="$archive" '$2 == name { print $1 }' checksums.txt)
actual=$($sha256 <"$archive")
[[ $listed == "${actual%% *}" ]] || fail "$archive does not have the SHA-256 that checksums.txt lists"
$unpack "$archive"

# minor prints the N of the go1.N in a text.
minor() { sed -E 's/.*go1\.([0-9]+).*/\1/' <<<"$1"; }

# A binary cannot read the standard library of a Go newer than its own.
built=$(./pgxlint -version)
if (($(minor "$go_version") > $(minor "$built"))); then
	echo "::warning title=pgxlint::$built, cannot read $go_version and is compiled anew in each run; pin a newer release"
	GOBIN=$bin GOTOOLCHAIN=local GOOS='' GOARCH='' "$go_root/bin/go" install "$module/cmd/...@$version"
fi

echo "$bin" >>"$GITHUB_PATH"
scope=$($sha256 <<<"$go_version $service")
{
	echo "cache-path=$cache"
	echo "cache-prefix=pgxlint-$version-$os-$arch-${scope:0:16}-"
} >>"$GITHUB_OUTPUT"
