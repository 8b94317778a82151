#!/usr/bin/env bash
# repair_wheel.sh WHEEL FOLDER
# Leaves in the folder a wheel that needs none of fewest's libraries installed. auditwheel copies them in. Their
# licences ask for their notices to go along, as do those of the libraries that were compiled in.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
auditwheel repair --wheel-dir "$work" "$1"
python -m wheel unpack --dest "$work/unpacked" "$work"/*.whl
contents=$(echo "$work"/unpacked/*)
notices=$(echo "$contents"/*.dist-info)/licenses

if command -v dpkg-query >/dev/null; then
  packages=(libhwy-dev libxxhash-dev libcli11-dev nlohmann-json3-dev libstb-dev)
  for library in "$contents"/fewest.libs/*; do
    # auditwheel has put a hash in each name: libpng16-1a2b3c4d.so.16.39.0.
    name=$(basename "$library" | sed -E 's/-[0-9a-f]{8}(\.so)/\1/')
    packages+=("$(dpkg-query --search "*/$name" | sed -n '1s/:.*//p')")
  done
  for package in "${packages[@]}"; do cp "/usr/share/doc/$package/copyright" "$notices/$package-copyright"; done
else
  echo "Before you distribute this wheel, add the licence notices of the libraries in its fewest.libs." >&2
fi

mkdir -p "$2"
python -m wheel pack --dest-dir "$2" "$contents"
