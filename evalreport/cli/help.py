"""Help pages, in the user's language. Typer's own headings are English, and its Rich layout is slow to load."""

import shutil
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from evalreport.cli.terminal import Terminal
from evalreport.settings import OPTIONS

_ALL = "help_all"
_COMMON = [
    "output",
    "kind",
    "lang",
    "truth",
    "score",
    "positive",
    "at",
    "baseline",
    "cost_fp",
    "cost_fn",
    "group",
    "require",
]


def group_class(terminal: Terminal) -> type[TyperGroup]:
    class Group(TyperGroup):
        def format_help(self, ctx: Any, formatter: Any) -> None:
            _opening(terminal, "evalreport", formatter)
            with formatter.section(terminal.phrase("help.group.commands")):
                formatter.write_dl([(name, terminal.phrase(f"help.{name}.about")) for name in self.commands])
            _options(terminal, self.get_params(ctx), formatter)

    return Group


def command_class(terminal: Terminal) -> type[TyperCommand]:
    class Command(TyperCommand):
        def format_help(self, ctx: Any, formatter: Any) -> None:
            parameters = {parameter.name: parameter for parameter in self.get_params(ctx)}
            if _ALL in parameters and not ctx.meta.get(_ALL):
                _one_screen(terminal, str(self.name), [parameters[name] for name in (*_COMMON, _ALL)], formatter)
            else:
                _opening(terminal, str(self.name), formatter)
                _options(terminal, self.get_params(ctx), formatter)

    return Command


def show_all_help(ctx: typer.Context, is_asked: bool) -> None:
    if is_asked:
        ctx.meta[_ALL] = True
        print(ctx.get_help())
        raise typer.Exit


def _one_screen(terminal: Terminal, name: str, parameters: list[Any], formatter: Any) -> None:
    """Within 24 lines of 80 characters."""
    formatter.width = max(formatter.width, 80)
    formatter.write_text(terminal.phrase(f"help.{name}.about"))
    with formatter.section(terminal.phrase("help.group.usage")):
        formatter.write_text(terminal.phrase(f"help.{name}.usage"))
        formatter.write_text(terminal.phrase(f"help.{name}.examples").strip().splitlines()[0])
    with formatter.section(terminal.phrase("help.group.common")):
        formatter.write_dl([(_usage(terminal, one), terminal.phrase(f"help.brief.{one.name}")) for one in parameters])


def _usage(terminal: Terminal, parameter: Any) -> str:
    usage = ", ".join(parameter.opts)
    if parameter.metavar:
        usage += " " + terminal.phrase(f"help.metavar.{parameter.metavar}")
    return f"{usage}…" if parameter.multiple else usage


def _opening(terminal: Terminal, name: str, formatter: Any) -> None:
    formatter.width = min(shutil.get_terminal_size().columns, 110) - 2
    formatter.write_text(terminal.phrase(f"help.{name}.about"))
    for group in ("examples", "usage"):
        with formatter.section(terminal.phrase(f"help.group.{group}")):
            for line in terminal.phrase(f"help.{name}.{group}").strip().splitlines():
                formatter.write(f"  {line}\n")


def _options(terminal: Terminal, parameters: list[Any], formatter: Any) -> None:
    groups: dict[str, list[tuple[str, str]]] = {
        "common": [],
        "data": [],
        "evaluation": [],
        "document": [],
        "general": [],
    }
    for parameter in parameters:
        if parameter.param_type_name != "option":
            continue
        group = OPTIONS[parameter.name].group if parameter.name in OPTIONS else "general"
        group = "common" if parameter.name in _COMMON and len(parameters) > len(_COMMON) else group
        groups[group].append((_usage(terminal, parameter), terminal.phrase(f"help.option.{parameter.name}")))
    for group, rows in groups.items():
        if rows:
            with formatter.section(terminal.phrase(f"help.group.{group}")):
                formatter.write_dl(rows)
