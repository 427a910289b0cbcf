#!/bin/sh
# Runs every lab against its golden file. DEVICE=auto|gpu|sim picks where.
PYTHONPATH="$(dirname "$0")${PYTHONPATH:+:$PYTHONPATH}" \
    exec "${PYTHON:-python3}" -m warpbook labs --device="${DEVICE:-auto}"
