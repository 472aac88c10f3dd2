# shellcheck shell=bash disable=SC2154
# What a build needs to compile its dependencies in, as the packages and the cross builds do.

# Unpacks the source of a Debian package, with Debian's patches, into build/sources/NAME.
fetch_debian_source() {
    local directory=$root/build/sources
    [[ ! -d $directory/$1 ]] || return 0
    install_packages dpkg-dev xz-utils
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$directory/sources.list"
        -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$directory/lists"
        -o "Dir::Cache=$directory" -o "APT::Sandbox::User=$(id -un)")
    if ! compgen -G "$directory/lists/*Sources*" >/dev/null; then
        mkdir -p "$directory/lists/partial"
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
            'Identifier: Packages' 'Origin: Debian' | sort -u >"$directory/sources.list"
        "${apt[@]}" update >&2
    fi
    (cd "$directory" && "${apt[@]}" source "$1" >/dev/null 2>fetch.log && mv "$1"-*/ "$1") ||
        { cat "$directory/fetch.log" >&2 && false; }
}

# Copies the licences of the libraries that end up inside a package to build/notices.
collect_notices() {
    local package
    mkdir -p build/notices
    for package in libb64-dev libcli11-dev libhwy-dev libpugixml-dev libstb-dev libutfcpp-dev \
        libzstd-dev nlohmann-json3-dev zlib1g-dev; do
        [[ ! -f /usr/share/doc/$package/copyright ]] ||
            cp "/usr/share/doc/$package/copyright" "build/notices/${package%-dev}"
    done
}

# Sets `standalone_definitions` to NAME=VALUE pairs for CMake. On Debian the sources are those of
# the versions that the tests use; elsewhere CMake fetches them.
prepare_standalone_build() {
    collect_notices
    standalone_definitions=(URTO_STANDALONE=ON "URTO_NOTICES=$root/build/notices")
    grep -qsx ID=debian /etc/os-release || return 0
    local entry
    for entry in HWY=highway PUGIXML=pugixml ZLIB=zlib ZSTD=libzstd B64=libb64; do
        fetch_debian_source "${entry#*=}"
        standalone_definitions+=(
            "FETCHCONTENT_SOURCE_DIR_URTO_${entry%=*}=$root/build/sources/${entry#*=}")
    done
}
