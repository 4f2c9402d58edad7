"""Help pages, in the user's language. Typer's own headings are English, and its Rich layout is slow to load."""

import shutil
from typing import Any

from typer.core import TyperCommand, TyperGroup

from evalreport.cli.terminal import Terminal
from evalreport.settings import OPTIONS

_COMMON = "output kind lang truth score positive at baseline cost_fp cost_fn group require".split()  # noqa: SIM905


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
            _opening(terminal, str(self.name), formatter)
            _options(terminal, self.get_params(ctx), formatter)

    return Command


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
        usage = ", ".join(parameter.opts)
        if parameter.metavar:
            usage += " " + terminal.phrase(f"help.metavar.{parameter.metavar}") + "…" * parameter.multiple
        group = OPTIONS[parameter.name].group if parameter.name in OPTIONS else "general"
        group = "common" if parameter.name in _COMMON and len(parameters) > len(_COMMON) else group
        groups[group].append((usage, terminal.phrase(f"help.option.{parameter.name}")))
    for group, rows in groups.items():
        if rows:
            with formatter.section(terminal.phrase(f"help.group.{group}")):
                formatter.write_dl(rows)
