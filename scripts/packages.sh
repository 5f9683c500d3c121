# shellcheck shell=sh
# Sourced by the other scripts: the Debian packages that each needs, and how to get them.

build_packages="build-essential cmake zlib1g-dev libpng-dev libzip-dev pkg-config libsdl2-dev"
build_packages="$build_packages libsqlite3-dev libmd-dev libxxhash-dev"
build_packages="$build_packages libfluidsynth-dev timgm6mb-soundfont libenet-dev libsodium-dev"
build_packages="$build_packages libsndfile1-dev libopenmpt-dev libjansson-dev libmicrohttpd-dev"
# shellcheck disable=SC2034
run_packages="$build_packages freedoom"
# shellcheck disable=SC2034
test_packages="$build_packages libcmocka-dev libsimde-dev freedoom freedm"
# Tests that compare with these programs, or drive them, say that they were skipped without.
# shellcheck disable=SC2034
peer_packages="zdbsp glbsp chocolate-doom dsda-doom woof-doom chromium parallel xvfb xdotool ffmpeg"
peer_packages="$peer_packages x11-xkb-utils"

# shellcheck disable=SC2034
web_packages="cmake make bzip2 xz-utils emscripten freedoom"

# Installs those of the named packages that are missing. Elsewhere than on Debian and its kin, lists
# them and carries on.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    as_root=""
    if [ "$(id -u)" != 0 ]; then
        as_root=sudo
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install$missing" >&2
            return 1
        fi
    fi
    echo "Installing$missing" >&2
    $as_root apt-get update -qq >&2
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        $missing >&2
}

cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}"
export CTEST_PARALLEL_LEVEL="${CTEST_PARALLEL_LEVEL:-$cores}"
