# shellcheck shell=bash
# The Debian 12 packages that Zermelo needs, and how to get them. Sourced by tools/run and .ci/run.

# shellcheck disable=SC2034
build_packages=(g++ make cmake pkgconf libboost-program-options-dev libtbb-dev libxxhash-dev libnauty2-dev libfmt-dev
    nlohmann-json3-dev libtomlplusplus-dev libzstd-dev robin-map-dev gnuplot-nox graphviz libcpp-httplib-dev)
# shellcheck disable=SC2034
python_packages=(python3-dev pybind11-dev python3-distributed python3-venv python3-setuptools python3-wheel)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev chromium chromium-driver python3-pytest)

# The one that sees those packages, whichever comes first on PATH.
python=/usr/bin/python3
[[ -x $python ]] || command -v apt-get >/dev/null || python=$(command -v python3 || true)

say() { printf 'zermelo: %s\n' "$*" >&2; }

fail() {
    say "$@"
    exit 2
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the named packages that are missing. Without apt it does nothing.
install_packages() {
    has_apt || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local install=(apt-get install --yes --no-install-recommends "${missing[@]}")
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || fail "packages are missing, and there is no sudo. As root, run: ${install[*]}"
        as_root=(sudo)
    fi
    say "installing ${missing[*]}${as_root:+ (with sudo)}"
    # One unreachable source fails the update, but need not fail the installation.
    "${as_root[@]}" apt-get update </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" </dev/null >&2 ||
        fail "the installation failed. As root, run: ${install[*]}"
}
