# All that the simulator needs, on x86-64 or Arm. There is no CUDA Toolkit here.
FROM ubuntu:24.04

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates clang g++ gdb git make python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*
