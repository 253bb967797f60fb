"""Letting pydantic models hold the library's values, without importing it until it asks."""

from collections.abc import Callable
from typing import Any


def core_schema(
    handler: Any, plain_type: Any, read: Callable[[Any], object], write: Callable[[Any], object]
) -> Any:
    """A value that ``read`` validates, from text too, and that is ``plain_type`` in JSON."""
    from pydantic_core import core_schema as schemas

    plain = handler.generate_schema(plain_type)
    return schemas.no_info_plain_validator_function(
        read,
        json_schema_input_schema=handler.generate_schema(plain_type | str),
        serialization=schemas.plain_serializer_function_ser_schema(write, return_schema=plain),
    )
