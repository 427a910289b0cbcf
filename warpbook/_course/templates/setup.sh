#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail

if ! { command -v g++ && command -v addr2line && command -v python3; } >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y g++ binutils python3
fi

# Builds the simulator now, so that no submission waits for it.
cd "$(dirname "$0")/workbook"
python3 -m warpbook run warpbook/_run/probe.cu
