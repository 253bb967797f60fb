"""What other tools need from the library's values: pickle, pydantic and the mypyc compiler."""

import copyreg
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import attrs

# Only the compiler reads this decorator. With free_list_len=1 it reuses a freed instance, which
# pays for the classes that every card makes. The stand-in avoids needing mypy_extensions to run.
if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as mypyc_attr
else:

    def mypyc_attr(**options):
        return lambda cls: cls


def publish(package: dict[str, Any]) -> None:
    """Have pickles and tracebacks name a package's members by public paths, which never move.

    ``package`` is its ``globals()``. Functions and errors are simply given its name as their
    ``__module__``. Other classes keep theirs, by which ``inspect`` finds their source, so their
    instances are pickled as a call of the public name.
    """
    for name in package["__all__"]:
        member = package[name]
        if getattr(member, "__qualname__", None) != name or member in copyreg.dispatch_table:
            continue
        if isinstance(member, type) and not issubclass(member, Exception):
            public = _PublicClass(member, f"{package['__name__']}:{name}")
            copyreg.pickle(member, public.reduce_instance)
        else:
            member.__module__ = package["__name__"]


class _PublicClass:
    """This stands for a class in a pickle, and comes out of the pickle as that class."""

    def __init__(self, kind: type, path: str) -> None:
        self.kind = kind
        self.path = path

    def __call__(self, *args: object, **keywords: object) -> object:
        # Pickle and partial accept only what can be called, and copy does call it.
        return self.kind(*args, **keywords)

    def __reduce__(self) -> Any:
        from pkgutil import resolve_name  # It is slow to import, and needed only here.

        return resolve_name, (self.path,)

    def reduce_instance(self, value: Any) -> Any:
        """Pickle a value as a call of its class, with its ``_keywords()`` or else its fields."""
        if isinstance(value, Enum):
            return self, (value.value,)
        keywords = getattr(value, "_keywords", None)
        return partial(self, **keywords() if keywords else attrs.asdict(value, recurse=False)), ()


def core_schema(
    kind: type,
    handler: Any,
    json_type: Any,
    read: Callable[[Any], object],
    write: Any,
    also_reads: Any = str,
) -> Any:
    """Tell pydantic of a class whose values ``read`` validates, and ``write`` turns into JSON.

    They are written as ``json_type``, and read from that or from ``also_reads``.
    """
    from pydantic import PlainSerializer
    from pydantic_core import PydanticSerializationUnexpectedValue
    from pydantic_core import core_schema as schemas

    def write_own(value: object) -> object:
        if not isinstance(value, kind):  # A union offers its value to each member in turn.
            raise PydanticSerializationUnexpectedValue(f"Expected a {kind.__name__}")
        return write(value)

    # The data is written as one value, or exclude_none would drop a rule that is turned off.
    whole = handler.generate_schema(Annotated[json_type, PlainSerializer(lambda data: data)])
    return schemas.no_info_plain_validator_function(
        read,
        json_schema_input_schema=handler.generate_schema(json_type | also_reads),
        serialization=schemas.plain_serializer_function_ser_schema(write_own, return_schema=whole),
    )
