#!/usr/bin/env bash
# Installs what the editor suite needs without a display or a download from Microsoft: Chromium, and code-server in $1.
set -euo pipefail

if ! command -v "${CLEW_CHROMIUM:-chromium}" >/dev/null; then
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo 'Install Chromium, or set CLEW_CHROMIUM to the path of a Chromium or Chrome.' >&2
    exit 1
  fi
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
fi

if [ ! -f "$1/share/code-server/out/node/entry.js" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, or set CLEW_CODE_SERVER to a conda environment that has code-server 4.114.0." >&2
    exit 1
  fi
  micromamba create -y -q -p "$1" --override-channels -c conda-forge code-server=4.114.0
fi
