"""How parallel a launch is, and how much of a card it can occupy."""

import math
from typing import NamedTuple

from warpbook._report.facts import Record
from warpbook._terminal import counted

# An H100's limits.
_MULTIPROCESSORS, _WARPS_EACH, _BLOCKS_EACH = 132, 64, 32
_SHARED_EACH, _SHARED_RESERVED = 228 * 1024, 1024
_WARP_SIZE = 32
_NEARLY_IDLE = 0.01


class Work(NamedTuple):
    """In the order of a "parallelism" record. A stretch of code is one unit, as is an access."""

    work: int = 0
    longest_chain: int = 0
    busiest_thread_work: int = 0
    busiest_block_work: int = 0
    most_atomics_on_one_address: int = 0
    atomics: int = 0
    # Of each block's own longest chain and busiest thread, the sums over all blocks.
    block_chains: int = 0
    busiest_threads_work: int = 0


WORK_NAMES = Work._fields[:5]  # those that the JSON has, and that an exercise may limit


def card_share(launch: Record) -> float:
    """The share of an H100's places for warps that the launch can fill at once."""
    warps = -(-math.prod(launch["block_size"]) // _WARP_SIZE)
    shared = launch["shared_bytes"] + launch["static_shared_bytes"] + _SHARED_RESERVED
    blocks_each = min(_BLOCKS_EACH, _WARPS_EACH // warps, _SHARED_EACH // shared)
    resident = min(math.prod(launch["grid_size"]), _MULTIPROCESSORS * blocks_each)
    return float(resident * warps / (_MULTIPROCESSORS * _WARPS_EACH))


def _card_sentence(launch: Record) -> str:
    share, blocks = card_share(launch), math.prod(launch["grid_size"])
    text = f"It can occupy {100 * share:.{3 if share >= 0.1 else 2}g}% of an H100"
    if blocks < _MULTIPROCESSORS:
        text += f", on {blocks} of its {_MULTIPROCESSORS} multiprocessors"
    return f"{text}, which leaves the GPU almost idle." if share < _NEARLY_IDLE else f"{text}."


def _atomics_sentence(work: Work) -> str:
    most = work.most_atomics_on_one_address
    if most == work.atomics:
        return f"All {most:,} atomics go to one address, one after another. That is the worst case."
    return f"{most:,} of the {work.atomics:,} atomics go to the busiest address, one after another."


def describe_parallelism(launch: Record, work: Work) -> list[str]:
    lines = []
    if work.work:
        lines.append(
            f"The work is {counted(work.work, 'unit')} and its longest chain "
            f"{work.longest_chain:,}, so on average {work.work / work.longest_chain:,.1f} threads "
            "can work at once."
        )
    threads = math.prod(launch["grid_size"]) * math.prod(launch["block_size"])
    if threads > 1 and 2 * work.busiest_thread_work > work.work:
        lines.append(f"One thread does {work.busiest_thread_work / work.work:.0%} of it.")
    lines.append(_card_sentence(launch))
    if work.most_atomics_on_one_address > 1:
        lines.append(_atomics_sentence(work))
    return lines
