"""`warpbook calibrate`: makes a card of the machine's own GPU."""

import re
from argparse import Namespace

from warpbook._build.gpu import build_for_gpu
from warpbook._build.program import Program
from warpbook._errors import Status, UserError
from warpbook._files import check_destination, encode, unused_name, write_atomically
from warpbook._paths import TIMING, shown
from warpbook._predict.cards import own_cards, parse_card
from warpbook._process import Limits, run_process
from warpbook._run.devices import NoGpuError, working_gpu
from warpbook._terminal import tell

_LIMITS = Limits(seconds=300, output_bytes=2**16)


def calibrate_command(options: Namespace) -> Status:
    check_destination("--out", options.out)
    try:
        gpu = working_gpu()
    except NoGpuError as error:
        raise UserError(f"calibrate measures a GPU, but {error.reason}. {error.remedy}") from None
    tell(f"warpbook: measuring the {gpu.description}. Nothing else should use it meanwhile.")
    program = Program((TIMING / "calibrate.cu",))
    ended = run_process([str(build_for_gpu(program, str(gpu.gpu_architecture)))], _LIMITS, {})
    if ended.code or ended.timed_out:
        raise UserError(f"the measuring failed: {ended.stderr.strip() or 'it did not finish'}")
    try:
        card = parse_card(ended.stdout)
    except UserError as error:
        raise UserError(f"a measurement went wrong: {error}. Is the GPU in use?") from None

    name = "-".join(re.findall(r"[a-z0-9]+", card.name.lower().removeprefix("nvidia")))
    path = options.out or own_cards() / f"{name}.ini"
    if path.exists():
        kept = unused_name(path)
        write_atomically(kept, path.read_bytes())
        print(f"The card that was there is kept as {shown(kept)}.")
    write_atomically(path, encode(ended.stdout))
    print(f"Wrote {shown(path)}. Use it with `--card {shown(path) if options.out else name}`.")
    return Status.OK
