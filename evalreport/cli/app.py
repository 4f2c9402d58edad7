"""The commands and their parameters. Every option arrives as text, and `settings` parses it."""

import glob
import inspect
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from evalreport.cli.help import command_class, group_class, show_all_help
from evalreport.cli.terminal import Terminal
from evalreport.errors import InputError
from evalreport.settings import OPTIONS, Option
from evalreport.settings.declaration import flag
from evalreport.version import __version__
from evalreport.workers import cores, spare_worker

_DRAWN = (".pdf", ".html")  # Word needs each chart's height before it goes on


def application(terminal: Terminal) -> typer.Typer:
    app = typer.Typer(
        cls=group_class(terminal),
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    command = app.command(cls=_refusing_repeats(command_class(terminal)))

    @app.callback(invoke_without_command=True)
    def root(version: bool = typer.Option(False, "--version")) -> None:
        if version:
            print(f"evalreport {__version__}")

    @app.command("app", cls=_refusing_repeats(command_class(terminal)))
    def in_browser(
        files: list[str] | None = typer.Argument(None),
        port: str | None = typer.Option(None, "--port", metavar="number"),
        no_browser: bool = typer.Option(False, flag("no_browser")),
        lang: str | None = _language(),
    ) -> int:
        from evalreport.cli.serve import run_app

        return run_app(_expanded(files or []), port, lang, terminal, browser=not no_browser)

    @command
    @_with_settings
    def build(
        files: list[str] | None = typer.Argument(None),
        output: list[str] | None = typer.Option(None, "-o", "--output", metavar="file"),
        json: bool = typer.Option(False, "--json"),
        export: str | None = typer.Option(None, "--export", metavar="folder"),
        config: str | None = typer.Option(None, "--config", metavar="file"),
        no_input: bool = typer.Option(False, "--no-input"),
        help_all: bool = typer.Option(False, "--help-all", is_eager=True, callback=show_all_help),
        **options: Any,
    ) -> int:
        with _drawing_elsewhere(output or ([] if json else [".pdf"])):
            from evalreport.cli.build import build

            flags = {
                "output": output,
                "json": json,
                "export": export,
                "config": config,
                "no_input": no_input,
                **options,
            }
            return build(_expanded(files or []), flags, terminal)

    @command
    def demo(folder: str = typer.Argument("demo"), lang: str | None = _language()) -> int:
        from evalreport.cli.demo import demo

        return demo(folder, terminal)

    @command
    def verify(files: list[str] | None = typer.Argument(None), lang: str | None = _language()) -> int:
        from evalreport.cli.verify import verify

        return verify(_expanded(files or []), terminal)

    @command
    def templates(folder: str, lang: str | None = _language()) -> int:
        from evalreport.cli.templates import copy_templates

        return copy_templates(folder, terminal)

    return app


def _refusing_repeats(base: type[TyperCommand]) -> type[TyperCommand]:
    """Typer would let the last of two values win without a word."""

    class Command(base):  # type: ignore[valid-type, misc]
        def parse_args(self, ctx: Any, args: list[str]) -> Any:
            _, _, given = self.make_parser(ctx).parse_args([*args])
            for option, count in Counter(given).items():
                if count > 1 and not option.multiple and not option.is_flag:
                    raise InputError("repeated_option", flag=option.opts[-1], count=count)
            return super().parse_args(ctx, args)

    return Command


def _drawing_elsewhere(outputs: list[str]) -> AbstractContextManager[None]:
    """A second core loads matplotlib while this one loads the rest, reads and measures; then it draws the charts."""
    if cores() < 2 or "matplotlib" in sys.modules or not any(name.lower().endswith(_DRAWN) for name in outputs):
        return nullcontext()
    return spare_worker(
        "evalreport.charts.drawing.svg", "evalreport.charts.roc", "evalreport.documents.templating.plotter"
    )


def _expanded(files: list[str]) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if sys.platform != "win32":
        return files
    return [path for file in files for path in (not Path(file).exists() and sorted(glob.glob(file))) or [file]]  # noqa: PTH207


def _language() -> Any:
    """`Terminal` reads it before Typer does, so that even a usage error is in the user's language."""
    return typer.Option(None, "--lang", metavar="lang")


def _with_settings(function: Callable[..., int]) -> Callable[..., int]:
    """Put a parameter for each setting in the place of `**options`."""
    own = list(inspect.signature(function).parameters.values())[:-1]
    parameters = [*own, *(_parameter(name, option) for name, option in OPTIONS.items())]
    function.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


def _parameter(name: str, option: Option) -> inspect.Parameter:
    kind = list[str] if option.repeats else str if option.metavar else bool
    default = typer.Option(None, flag(name), metavar=option.metavar or None)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind | None)
