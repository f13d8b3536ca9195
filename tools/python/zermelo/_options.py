"""Python's arguments, as the command line's options."""

import os
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, SupportsIndex, TypeAlias

File: TypeAlias = "str | os.PathLike[str]"
Files: TypeAlias = "File | Iterable[File]"
Move: TypeAlias = "str | SupportsIndex"
Moves: TypeAlias = "str | Iterable[Move]"

Options: TypeAlias = dict[str, list[bytes]]

_FLAGS = {"count", "evaluate", "review", "up_to_symmetry"}
_SEPARATORS = {"moves": b" ", "rank": b" ", "without": b","}


def encode(name: str, value: Any) -> bytes:
    """One value, as the shell would pass it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, Number) and not isinstance(value, bool):
        value = str(value)
    if not isinstance(value, (str, bytes, os.PathLike)):
        raise TypeError(f"{name} cannot be a {type(value).__name__}.")
    text = os.fsencode(value)
    if b"\0" in text:
        raise ValueError(f"{name} holds a null character.")
    return text


def options_of(arguments: Mapping[str, Any]) -> Options:
    options: Options = {}
    for name, value in arguments.items():
        if value is None or (name in _FLAGS and not value):
            continue
        is_list = isinstance(value, Iterable) and not isinstance(value, (str, bytes))
        if name in _FLAGS:
            values = [b""]
        elif is_list and name == "plugin":
            values = [encode(name, item) for item in value]
        elif is_list and name in _SEPARATORS:
            values = [_SEPARATORS[name].join(encode(name, item) for item in value)]
        else:
            values = [encode(name, value)]
        if values:
            options[name.replace("_", "-")] = values
    return options
