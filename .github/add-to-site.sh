#!/usr/bin/env bash
# Makes the published site that of one build: add-to-site.sh BUILD SITE.
# Old posts load files that have a version in their names, so such a file is never replaced, and none is removed.
set -euo pipefail

PINNED='stacklab-[0-9]*.js'

# The site's own scripts load those files too, so a build that differs from them cannot be published at all.
for file in "$1"/$PINNED; do
  name=$(basename "$file")
  if [ -e "$2/$name" ] && ! cmp -s "$file" "$2/$name"; then
    echo "::error::Nothing was published, since the site has another $name. Raise the version in package.json and Cargo.toml."
    exit 1
  fi
done

# CNAME is where GitHub keeps the site's domain.
find "$2" -maxdepth 1 -type f ! -name "$PINNED" ! -name '.*' ! -name CNAME -delete
cp "$1"/* "$2"
