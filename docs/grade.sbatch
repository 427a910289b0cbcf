#!/usr/bin/env bash
# One shard of a class, as a task of a Slurm job array. Its arguments are those of `warpbook grade`.
#SBATCH --job-name=warpbook
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --time=60
set -euo pipefail

warpbook grade "$@" --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_MAX}"
