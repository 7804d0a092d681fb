"""Whatever is in `public_surface.txt` is promised for good.

After a deliberate change, rewrite it with `python -m tests.test_public_surface`.
"""

import inspect
import re
from enum import EnumType
from itertools import chain
from pathlib import Path
from typing import get_args

import typer
from pydantic import BaseModel

import assay
from assay.cli.main import build
from assay.server.app import create_app

SNAPSHOT = Path(__file__).with_name("public_surface.txt")


def _records_in(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _records_in(inner)


def _fields(record, prefix):
    """The JSON keys of a record, at every depth."""
    yield f"{prefix}: {' '.join(sorted(record.model_fields))}"
    for name, field in sorted(record.model_fields.items()):
        for inner in _records_in(field.annotation):
            yield from _fields(inner, f"{prefix}.{name}")


def _python():
    for name in sorted(assay.__all__):
        value = getattr(assay, name)
        if inspect.isfunction(value):
            signature = inspect.signature(value)
            # How an annotation prints differs between versions of Python.
            bare = [
                parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()
            ]
            yield f"assay.{name}{inspect.Signature(bare)} -> {signature.return_annotation.__name__}"
        elif issubclass(value, BaseModel):
            yield from _fields(value, f"assay.{name}")
        else:
            yield f"assay.{name}"


def _choices(annotation):
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    return [annotation] if isinstance(annotation, str) else [*chain(*map(_choices, get_args(annotation)))]


def _commands(command, line):
    yield line
    for parameter in command.params:
        is_option = parameter.param_type_name == "option"
        words = [line, "|".join(parameter.opts) if is_option else f"<{parameter.name}>"]
        if is_option and not parameter.is_flag:
            words.append("|".join(_choices(parameter.type_descriptor.annotation)) or "VALUE")
        yield " ".join(words + ["..."] * parameter.multiple + ["(required)"] * parameter.required)
    for name, inner in sorted(getattr(command, "commands", {}).items()):
        yield from _commands(inner, f"{line} {name}")


def _keys(schema):
    required = schema.get("required", ())
    names = [name + "?" * (name not in required) for name in sorted(schema.get("properties", ()))]
    return " ".join(names)


def _api():
    """Each route with its query, headers, body and answer; then the keys of each record that they name."""
    document = create_app().openapi()
    for path, methods in sorted(document["paths"].items()):
        for method, operation in sorted(methods.items()):
            asked = [given["name"] for given in operation.get("parameters", ()) if given["in"] != "path"]
            status, answer = min(operation["responses"].items())
            body, result = (
                re.findall(r"schemas/(\w+)", str(part)) for part in (operation.get("requestBody"), answer)
            )
            yield " ".join([method.upper(), path, *sorted(asked), *body, "->", status, *result])
    for name, schema in document["components"]["schemas"].items():
        yield f"api.{name}: {_keys(schema)}".rstrip()


def surface():
    return [*_python(), *_commands(typer.main.get_command(build()), "assay"), *_api()]


def test_the_public_surface_is_the_recorded_one():
    assert surface() == SNAPSHOT.read_text().splitlines(), __doc__


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(surface()) + "\n")
