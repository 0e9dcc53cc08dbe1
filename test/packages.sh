#!/usr/bin/env bash
# Installed from a clone, from the PGXN archive and from the Debian package, the extension finds a leak.
# All three hold what is committed, and are installed outside the checkout, for a throw-away server.
source test/scenario.sh

project=$PWD
version=$(sed -n "s/^default_version = '\(.*\)'/\1/p" exam_forensics.control)
MAKEFLAGS=-sj$(nproc)
export MAKEFLAGS
# The three builds are of one source, so a cache spares compiling it again.
export PATH=/usr/lib/ccache:$PATH CCACHE_NOHASHDIR=1

# finds_leak DESCRIPTION WITH_SERVER: runs the README's SQL.
finds_leak() {
  is "$("$project/scripts/manual-sql" "$project/README.md" |
    "$2" psql -XqAt -v ON_ERROR_STOP=1 -f - -c "SELECT (SELECT count(*) FROM forensics.flagged_items) >= 15
      AND (SELECT count(*) FROM forensics.flagged_examinees) >= 50" | tail -n 1)" t "$1"
}

cd "$scratch"
git clone --quiet "file://$project" clone
make -C clone >&2
finds_leak 'from a clone' clone/scripts/with-server

make -C clone deb dist >&2
mv clone/build/*.deb clone/build/*.zip .
rm -rf clone

deb=$(echo "$scratch"/*.deb)
DEB=$deb finds_leak 'from the Debian package' "$project/scripts/with-server"
contains "$(dpkg-deb --field "$deb" Depends)" libhwy 'which names the libraries that it needs'
contains "$(apt-get --simulate install "$deb")" '-exam-forensics' 'and which apt can install'

unzip -q "exam_forensics-$version.zip"
cd "exam_forensics-$version"
make >&2
finds_leak 'from the PGXN archive' scripts/with-server
is "$(jq -r '[.version, .provides[].version] | unique | join(" ")' META.json)" "$version" 'whose META.json has this version'
is "$(jq -r '.provides[] | .file, .docfile' META.json | xargs ls | wc -l)" 2 'and names files that it holds'
contains "$(<CHANGELOG.md)" "## $version" 'the changelog has this version'

finish
