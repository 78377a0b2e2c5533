#!/bin/sh
# Builds OpenMP's runtime for NVIDIA and AMD GPUs, which Debian does not ship,
# from the source package of the installed LLVM, and adds leo2omp's own device
# library to it.
#
# usage: device-runtime.sh LLVM_BIN SOURCE_FOLDER OUTPUT_FOLDER
#
# SOURCE_FOLDER keeps the part of LLVM's source that is needed. If it holds
# openmp/device already, nothing is downloaded.
set -eu

bin=$1
source=$2
output=$3
own=$(dirname "$(readlink -f "$0")")/../lib/Runtime/Gpu/DeviceLibrary.cpp
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# apt gets lists of its own, so this needs neither root nor deb-src lines.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" \
    -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Lists="$work/lists" \
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

if [ ! -d "$source/openmp/device" ]; then
  package=liboffload-$("$bin/llvm-config" --version | cut -d. -f1)-dev
  # shellcheck disable=SC2016 # The fields are dpkg's and apt's.
  wanted=$(dpkg-query -W -f '${source:Package}=${source:Version}' "$package")
  apt-cache madison "$package" |
    awk -F '|' '{ split($3, w, " "); sub(/\/[^\/]*$/, "", w[2]) }
      w[4] == "Packages" { print "deb-src", w[1], w[2], "main" }' |
    sort -u >"$work/sources.list"
  echo "Downloading the source of $wanted"
  mkdir -p "$work/lists/partial" "$work/llvm" "$source"
  private_apt update
  (cd "$work" && private_apt source --download-only "$wanted")
  tar -xf "$work"/*.orig.tar.* -C "$work/llvm" --strip-components=1 \
    --wildcards '*/openmp/device' '*/offload/include' '*/libc/shared' \
    '*/libc/hdr' '*/libc/include' '*/libc/src/__support'
  cp -R "$work/llvm/libc" "$work/llvm/offload" "$work/llvm/openmp" "$source"
fi

# The flags are those of openmp/device/CMakeLists.txt.
build() {
  triple=$1
  shift
  echo "Building the device runtime for $triple"
  mkdir -p "$work/$triple" "$output/$triple"
  for file in "$source"/openmp/device/src/*.cpp "$own"; do
    case $file in
    */Stub.cpp) continue ;;
    "$own") builtins=-fno-builtin ;;
    *) builtins=-fbuiltin ;;
    esac
    "$bin/clang++" --target="$triple" -O3 -std=c++17 -flto -c -w "$builtins" \
      -fvisibility=hidden -nogpulib -nostdlibinc -fno-rtti -fno-exceptions \
      -fconvergent-functions -mllvm -vectorize-slp=false \
      -DSHARED_SCRATCHPAD_SIZE=512 -I"$source/openmp/device/include" \
      -I"$source/libc" -I"$source/offload/include" "$@" \
      "$file" -o "$work/$triple/$(basename "$file").o"
  done
  "$bin/llvm-link" "$work/$triple"/*.o -o "$work/$triple/runtime.bc"
  "$bin/llvm-ar" rcs "$work/$triple/libompdevice.a" "$work/$triple/runtime.bc"
  mv "$work/$triple/libompdevice.a" "$output/$triple/"
}

build nvptx64-nvidia-cuda --cuda-feature=+ptx63
build amdgcn-amd-amdhsa -Xclang -mcode-object-version=none
