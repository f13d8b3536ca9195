"""A function's keywords are the options of its operation, and are described there."""

import inspect
import os
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from . import _core

File: TypeAlias = "str | os.PathLike[str]"
Move: TypeAlias = "str | SupportsIndex"
Moves: TypeAlias = "str | Iterable[Move]"

_Function = TypeVar("_Function", bound=Callable[..., Any])


def with_keywords(function: _Function) -> _Function:
    """Shows what `**options` stands for, in the function's signature and in its help."""
    signature = inspect.signature(function)
    parameters = {name: one for name, one in signature.parameters.items() if one.kind != one.VAR_KEYWORD}
    lines = [inspect.getdoc(function) or "", "", "Keywords:"]
    for name, is_flag, explained in _core.keywords[function.__qualname__.split(".")[0]]:
        if name not in parameters:
            default = False if is_flag else None
            parameters[name] = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
            lines.append(f"    {name}: {explained}")
    function.__doc__ = "\n".join(lines)
    vars(function)["__signature__"] = signature.replace(parameters=list(parameters.values()))
    return function


def plugins_of(options: dict[str, Any]) -> list[bytes]:
    """The files of the keyword `plugin`, by paths that hold in any folder. The keyword is left as a list."""
    files = options.get("plugin")
    if files is None:
        return []
    is_one = isinstance(files, (str, bytes)) or not isinstance(files, Iterable)
    options["plugin"] = [files] if is_one else list(files)
    return [os.path.abspath(_core.word_of("plugin", file)) for file in options["plugin"]]
