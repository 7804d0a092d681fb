"""Reading a model's files, one tensor at a time so that a build stays small."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

Floats = NDArray[np.float32]

WEIGHTS_FILE = "model.safetensors"
_ROWS_AT_ONCE = 8192


class UnusableModelError(Exception):
    """Why a model's files cannot be made into a graph: a message's name and its values."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values


def read_json(folder: Path, name: str) -> Any:
    """One of the model's JSON files."""
    try:
        return json.loads((folder / name).read_bytes())
    except ValueError as error:
        raise UnusableModelError("encoders.damaged_file", file=name) from error


def require(config: dict[str, Any], **expected: object) -> None:
    """Refuse a configuration that asks for something which the graph does not compute."""
    for setting, value in expected.items():
        if config.get(setting) != value:
            raise UnusableModelError("encoders.unsupported", setting=setting, value=config.get(setting))


class Weights:
    """The tensors of a safetensors file, as float32, by their names less the model's prefix."""

    def __init__(self, folder: Path, prefix: str) -> None:
        self._path = folder / WEIGHTS_FILE
        try:
            with safe_open(self._path, "np") as file:
                names: list[str] = file.keys()
        except SafetensorError as error:
            raise UnusableModelError("encoders.damaged_file", file=WEIGHTS_FILE) from error
        self._names = {name.removeprefix(prefix): name for name in names}

    def __getitem__(self, name: str) -> Floats:
        return self._read(name, slice(None), np.float32)

    def shape(self, name: str) -> list[int]:
        """A tensor's dimensions, without reading it."""
        with safe_open(self._path, "np") as file:
            return list(file.get_slice(self._stored_name(name)).get_shape())

    def in_pieces(self, name: str) -> Iterator[NDArray[np.float16]]:
        """A large table as float16, some rows at a time."""
        rows = self.shape(name)[0]
        for start in range(0, rows, _ROWS_AT_ONCE):
            yield self._read(name, slice(start, min(start + _ROWS_AT_ONCE, rows)), np.float16)

    def _read(self, name: str, rows: slice, dtype: type[np.floating]) -> NDArray[Any]:
        # Mapped pages count as the process's memory until the file is closed.
        with safe_open(self._path, "np") as file:
            values = np.asarray(file.get_slice(self._stored_name(name))[rows], dtype=dtype)
        if not np.isfinite(values).all():
            raise UnusableModelError("encoders.damaged_file", file=WEIGHTS_FILE)
        return values

    def _stored_name(self, name: str) -> str:
        if name not in self._names:
            raise UnusableModelError("encoders.missing_tensor", tensor=name)
        return self._names[name]
