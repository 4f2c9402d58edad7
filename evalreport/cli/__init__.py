"""The command line: the one place that turns errors into messages and exit codes."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import typer

from evalreport.cli.app import application
from evalreport.cli.terminal import Terminal
from evalreport.errors import NO_ROOM, EvalReportError, InputError, MachineError, nearest
from evalreport.library_internals import is_unknown_option

FAULT = 4  # evalreport's own. Python would exit with 1, which means that a requirement failed


def main() -> None:
    # Laying out pages makes millions of objects and little garbage: the usual collections would add a quarter.
    gc.set_threshold(2_000_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # it has nothing to do here, and idle threads cost CPU
    for name in ("SIGTERM", "SIGHUP"):  # so that drafts are removed, as on Ctrl-C; but `nohup` is obeyed
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    _prepare_streams()
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would walk through all those objects on its way out
    sys.exit(status)


def _prepare_streams() -> None:
    """A closed stream takes everything, and one in a narrow encoding marks what it cannot write."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        else:
            stream.reconfigure(errors="replace")


def run(arguments: Sequence[str]) -> int:
    terminal = Terminal(arguments)
    try:
        return _run(arguments, terminal)
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except SystemExit as stop:  # Typer's answer to a closed pipe is 1
        return stop.code if isinstance(stop.code, int) and stop.code != 1 else FAULT
    except BaseException:  # polars' panics are no `Exception`
        terminal.show(traceback.format_exc())
        with suppress(Exception):
            terminal.say("terminal.fault")
        return FAULT


def _run(arguments: Sequence[str], terminal: Terminal) -> int:
    try:
        command = typer.main.get_command(application(terminal))
        status = command.main(list(arguments) or ["--help"], "evalreport", standalone_mode=False)
        return status if isinstance(status, int) else 0
    except EvalReportError as error:
        terminal.refuse(error)
        return error.exit_code
    except typer.TyperException as error:
        terminal.refuse(_usage_error(error, arguments))
        return 2
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        terminal.refuse(MachineError("temporary_disk_full"))
        return MachineError.exit_code
    except MemoryError:
        terminal.refuse(MachineError("out_of_memory"))
        return MachineError.exit_code


def _usage_error(error: Exception, arguments: Sequence[str]) -> InputError:
    """Typer words these in English only."""
    option, context = getattr(error, "option_name", None), getattr(error, "ctx", None)
    if option and is_unknown_option(error):
        match = nearest(option, [flag for param in context.command.params for flag in param.opts] if context else [])
        return InputError("misspelt_option" if match else "unknown_option", flag=option, nearest=match)
    if option:
        return InputError("option_usage", flag=option)
    if context and context.parent is None:
        return InputError("unknown_command", value=arguments[0], choices=list(context.command.commands))
    return InputError("command_usage", command=context.command_path if context else "evalreport")
