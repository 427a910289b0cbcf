"""The command line."""

import argparse
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from warpbook import __version__
from warpbook._accidents import explain_os_error
from warpbook._build.program import language_of
from warpbook._children import stop_children
from warpbook._course import VISIBILITIES
from warpbook._errors import CompileError, Status, UserError
from warpbook._predict import DEFAULT_CARD
from warpbook._run import DEFAULT_MEMORY_MIB, ENGINES
from warpbook._terminal import tell

_INTERRUPTED = 130
_PLATFORMS = ("gradescope", "classroom50")

_Handler = Callable[[argparse.Namespace], Status]
_AddCommand = Callable[[str, str, str], argparse.ArgumentParser]  # name, module, summary


def _whole_number(most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) > most:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 0 to {most}")
        return int(text)

    return whole_number


_SEED = _whole_number(2**63)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,6}\.?\d*|\.\d+", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds below a million")
    return float(text)


def _add_device(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--device",
        metavar="auto|gpu|sim",
        help=f"where kernels run (default: {default})",
    )
    parser.set_defaults(usual_device=default)
    parser.add_argument(
        "--engine",
        default="auto",
        choices=ENGINES,
        help="the simulator's engine (default: source, unless the program needs ptx)",
    )


def _add_prediction(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--predict", action="store_true", help="predict each launch's time on a GPU; needs nvcc")
    add("--card", metavar="NAME", help=f"the GPU to predict for (default: {DEFAULT_CARD})")


def _settle_defaults(options: argparse.Namespace) -> None:
    if "card" in options:
        options.card = options.card or (DEFAULT_CARD if options.predict else None)
    if "usual_device" in options and options.device is None:
        # Beside a prediction stands the measured time, if there is a GPU.
        measures = options.command == "run" and options.card is not None
        options.device = "auto" if measures else options.usual_device


def _add_run_options(run: argparse.ArgumentParser) -> None:
    run.epilog = "Arguments after -- go to the program."
    add = run.add_argument
    add("sources", nargs="+", type=Path, metavar="FILE")
    add("-I", dest="include", action="append", default=[], type=Path, metavar="DIR")
    add("-D", dest="define", action="append", default=[], metavar="NAME[=VALUE]")
    _add_device(run, "sim")
    add("--profile", action="store_true", help="count sectors, bank conflicts and idle lanes")
    add("--json", type=Path, metavar="OUT", help="also write findings and launches to this file")
    add("--timeout", type=_seconds, default=60, metavar="S", help="0 for none (default: 60)")
    add("--seed", type=_SEED, default=0, help="picks the order of threads")
    add(
        "--memory",
        type=_whole_number(2**15),
        default=DEFAULT_MEMORY_MIB,
        metavar="MIB",
        help=f"the simulated device's memory (default: {DEFAULT_MEMORY_MIB})",
    )
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="WHAT",
        help="silence findings: KIND, LINE, FILE:LINE or KIND@FILE:LINE. May be repeated",
    )
    add(
        "--races",
        default="all",
        choices=("all", "sampled"),
        help="sampled looks for races in only some blocks of a large launch, on the PTX engine",
    )
    add(
        "--blocks",
        default="auto",
        choices=("auto", "all", "sampled"),
        help="with --predict: whether to run only a sample of a large launch's blocks",
    )
    add(
        "--jobs",
        type=_whole_number(4096),
        default=0,
        metavar="N",
        help="the cores that the PTX engine uses (default: all)",
    )
    add("--gdb", action="store_true", help="run under gdb, which stops at each fault")


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if match is None or not 1 <= int(match[1]) <= int(match[2]):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N, with I from 1 to N")
    return int(match[1]), int(match[2])


def _handler(module: str, name: str) -> _Handler:
    """Imported only when it is used, since a student waits for every import at every save."""
    return lambda options: Status(
        getattr(import_module(f"warpbook.{module}"), f"{name}_command")(options)
    )


def _add_authoring_commands(command: _AddCommand) -> None:
    add = command("new", "_exercises.scaffold", "start an exercise of your own").add_argument
    add("name", metavar="NAME", help="of small letters, digits and _")
    add("--lab", metavar="LAB", help="the lab that it follows (default: the last)")
    add("--part", metavar="DIR", help="the part of the book, new or not (default: the lab's)")
    add("--program", action="store_true", help="a whole program, with its own main and files")
    add = command("verify", "_exercises.verify", "test an exercise's own files").add_argument
    add("names", nargs="*", metavar="NAME", help="default: every exercise")


def _add_course_commands(command: _AddCommand) -> None:
    init = command("init", "_course.commands", "lay out a workbook, or update one")
    handout = command("handout", "_course.commands", "write the students' copy")
    for subparser in (init, handout):
        subparser.add_argument("folder", type=Path, metavar="DIR")

    add = handout.add_argument
    add(
        "--assignment",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="release this one, beside those that DIR has. May be repeated (default: everything)",
    )
    add("--no-hints", action="store_true", help="leave out its exercises' hints")

    grade = command("grade", "_course.commands", "grade a class")
    similar = command("similar", "_course.similarity", "find answers that share much code")
    for subparser in (grade, similar):
        add = subparser.add_argument
        add(
            "submissions",
            nargs="+",
            type=Path,
            metavar="SUBMISSIONS",
            help="a platform's download, or a folder with a folder or archive for each student",
        )
        add("--out", type=Path, required=True, metavar="DIR")
        add("--roster", type=Path, metavar="FILE", help="the class, as a CSV file")
    add = grade.add_argument
    add("--jobs", type=_whole_number(4096), default=0, metavar="N", help="default: one a core")
    add("--shard", type=_shard, metavar="I/N", help="grade only this share; see `merge`")
    add("--device", choices=["sim", "gpu", "auto"], help="what times the challenges (default: sim)")

    merge = command("merge", "_course.commands", "write the reports again, of all shards")
    merge.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    merge.add_argument("--out", type=Path, metavar="DIR", help="default: the first")

    score = command("score", "_course.commands", "grade one submission")
    add = score.add_argument
    add("submission", type=Path, metavar="SUBMISSION", help="a folder or zip")
    add("--for", dest="platform", choices=_PLATFORMS, help="write this platform's result")
    add("--out", type=Path, metavar="FILE", help="where to write it")
    add("--timeout", type=_seconds, default=0, metavar="S", help="for all exercises together")
    add("--student", default="", metavar="ID", help="if each student has inputs of their own")

    bundle = command("bundle", "_course.commands", "write a platform's grader")
    bundle.add_argument("platform", choices=_PLATFORMS)
    bundle.add_argument("out", type=Path, metavar="OUT", help="Gradescope's zip, or else a folder")
    bundle.add_argument("--visibility", choices=VISIBILITIES, help="of the results, on Gradescope")

    for subparser in (grade, similar, score, bundle):
        subparser.add_argument(
            "--assignment", type=Path, metavar="FILE", help="default: every exercise, a point each"
        )
    for subparser in (grade, score):
        add = subparser.add_argument
        add("--no-sandbox", action="store_true", help="run students' code without bubblewrap")
        add("--user", metavar="NAME", help="as root with --no-sandbox, run it as this user")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="warpbook",
        description="Runs and checks CUDA programs, with or without a GPU.",
        epilog="Exit status: 0 fine; 1 wrong result or the program failed; "
        "2 bad usage or compile error; 3 the simulator found a fault.",
    )
    parser.add_argument("--version", action="version", version=f"warpbook {__version__}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(handler=_handler(module, name))
        return subparser

    run = command("run", "_cli.run", "build and run any CUDA program")
    _add_run_options(run)
    for subparser in (
        command("labs", "_book.commands", "run one lab or all, and compare with the golden files"),
        command("golden", "_book.commands", "rewrite a lab's golden file"),
    ):
        subparser.add_argument("lab", nargs="?", metavar="LAB")
        _add_device(subparser, "auto")
    topics = "a part, a lab, a subject, or all"
    add = command("list", "_exercises.listing", "the exercises, and which are solved").add_argument
    add("topic", nargs="?", metavar="TOPIC", help=topics)
    add("--json", action="store_true", help="as a JSON list")
    follow = command("follow", "_exercises.upcoming", "make a topic's exercises the next ones")
    follow.add_argument("topic", metavar="TOPIC", help=topics)
    check = command("check", "_exercises.commands", "check an exercise")
    check.add_argument("--file", type=Path, metavar="F", help="check this, not work/NAME.cu")
    for subparser in (run, check):
        subparser.add_argument("--html", type=Path, metavar="OUT", help="draw it, as a web page")
        _add_prediction(subparser)
    watch = command("watch", "_exercises.watch", "check again at every save")
    for subparser in (check, watch):
        _add_device(subparser, "sim")
        subparser.add_argument("--seed", type=_SEED, default=0, help="picks other inputs")
    for subparser in (
        check,
        watch,
        command("hint", "_exercises.commands", "the next of an exercise's hints"),
        command("solution", "_exercises.commands", "show a solution"),
        command("reset", "_exercises.commands", "start an exercise again, keeping a copy"),
    ):
        subparser.add_argument("name", nargs="?", metavar="NAME", help="default: the next unsolved")

    _add_authoring_commands(command)
    _add_course_commands(command)
    command("clean", "_cli.clean", "delete all that was built; your own work stays")
    command("toolkit", "_cli.toolkit", "install nvcc into the build folder; it needs no GPU")
    command(
        "calibrate", "_cli.calibrate", "measure this machine's GPU, and write its card"
    ).add_argument(
        "--out", type=Path, metavar="FILE", help="default: in work/cards, where --card finds it"
    )
    command("doctor", "_cli.doctor", "say what is installed and what is missing")
    return parser


def _as_file(word: str) -> str:
    """A source file's name may begin with a dash."""
    is_source = word.startswith("-") and language_of(Path(word)) and Path(word).is_file()
    return f"./{word}" if is_source else word


def _interrupt(*_: object) -> None:
    stop_children()  # or threads that wait for one would keep the tool from ending
    raise KeyboardInterrupt


def main() -> int:
    # A long run keeps a record of each launch. By default Python would search them for cycles so
    # often that it doubled our time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # compilers quote source in any encoding
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGINT, _interrupt)
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = _parser().parse_args(list(map(_as_file, words[:split])))
    options.arguments = words[split + 1 :]
    _settle_defaults(options)
    handler: _Handler = options.handler
    try:
        return handler(options)
    except CompileError as error:
        tell(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.FAILED
    except UserError as error:
        tell(f"warpbook: {error}")
    except OSError as error:
        tell(f"warpbook: {explain_os_error(error)}")
    except KeyboardInterrupt:
        return _INTERRUPTED
    return Status.USAGE
