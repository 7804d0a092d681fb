"""The OpenAPI document. `python -m assay.server.openapi` prints it."""

import json
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode

from assay.server.problems import MEDIA_TYPE, ProblemDocument

_REFERENCE = "#/components/schemas/{model}"
_referenced: dict[type[BaseModel], JsonSchemaMode] = {}


def reference(model: type[BaseModel], mode: JsonSchemaMode = "validation") -> dict[str, str]:
    """Refer to a model that FastAPI does not see, and have it described in the document."""
    _referenced[model] = mode
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def describe(app: FastAPI) -> dict[str, Any]:
    """FastAPI's document, with problem documents in place of its own errors."""
    if app.openapi_schema:
        return app.openapi_schema
    document = FastAPI.openapi(app)
    problem = {"schema": reference(ProblemDocument, "serialization")}
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = {
                "description": "A problem.",
                "content": {MEDIA_TYPE: problem},
            }
            if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
                stream["schema"].pop("type", None)  # FastAPI calls whatever is not JSON a string
    schemas = document["components"]["schemas"]
    for name in ("HTTPValidationError", "ValidationError"):
        schemas.pop(name, None)
    for model, mode in _referenced.items():
        schema = model.model_json_schema(ref_template=_REFERENCE, mode=mode)
        schemas |= schema.pop("$defs", {}) | {model.__name__: schema}
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


if __name__ == "__main__":
    from assay.server.app import create_app

    print(json.dumps(create_app().openapi(), indent=1))
