"""Turns parsed TOML or JSON into attrs classes, or names its first mistake in one sentence."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import GenericAlias
from typing import Any, Literal, TypeVar, get_args, get_origin

from attrs import NOTHING, fields_dict, has
from cattrs import AttributeValidationNote, BaseValidationError, Converter, IterableValidationNote
from cattrs.gen import make_dict_structure_fn

from mushgm.text.phrases import listed, quoted

T = TypeVar("T")
Reader = Callable[[Any], Any]


class Invalid(ValueError):
    """Its text is the sentence. A reader raises one with the words that follow the value's name."""

    def __init__(self, complaint: str) -> None:
        self.complaint = complaint
        self.root = ""
        self.path: tuple[str | int, ...] = ()  # the keys and indexes that lead to the value

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return f"{''.join(steps).removeprefix('.') or self.root} {self.complaint}"


class UnknownKey(Invalid):
    """It is refused rather than ignored: "staf" must not pass in silence."""

    def __init__(self, key: str, known: Sequence[str]) -> None:
        super().__init__(f"has the unknown key {quoted(key)}. It takes {listed(known)}.")
        self.key = key
        self.known = known


class MissingKeys(Invalid):
    def __init__(self, keys: Sequence[str]) -> None:
        super().__init__(f"lacks {listed(keys)}.")
        self.keys = keys


class Validator:
    """Nothing is coerced: "7" is no number, and 7 is no text.

    It knows attrs classes, `tuple[X, ...]`, `X | None`, `Literal`, bool, int and str. `readers`
    adds or replaces types, which may be `NewType`s or `Annotated`. Each takes the parsed value.
    """

    def __init__(self, readers: Mapping[Any, Reader] | None = None) -> None:
        self._converter = converter = Converter()
        converter.register_structure_hook_factory(has, self._class_hook)
        converter.register_structure_hook_factory(_is(tuple), self._list_hook)
        converter.register_structure_hook_func(_is(Literal), _choice)
        for kind, reader in {**_PLAIN, **(readers or {})}.items():
            self._register(kind, reader)

    def read(self, value: object, kind: type[T], name: str = "It") -> T:
        """Raise `Invalid`, which calls the whole value `name`. Other errors pass through."""
        try:
            return self._converter.structure(value, kind)
        except (BaseValidationError, Invalid) as error:
            cause, path = _first_cause(error)
        if isinstance(cause, Invalid):
            cause.root, cause.path = name, path
        raise cause

    def _register(self, kind: Any, reader: Reader) -> None:
        def hook(value: object, _: object) -> object:
            return reader(value)

        if isinstance(kind, type) and not has(kind):
            self._converter.register_structure_hook(kind, hook)
        else:
            self._converter.register_structure_hook_func(lambda other: other == kind, hook)

    def _class_hook(self, kind: type) -> Callable[[Any, Any], Any]:
        known = fields_dict(kind)
        required = [name for name, key in known.items() if key.default is NOTHING]
        structure: Callable[[Any, Any], Any] = make_dict_structure_fn(kind, self._converter)

        def hook(value: object, _: object) -> object:
            if not isinstance(value, dict):
                raise Invalid(f"must be an object with {listed(required or known)}.")
            if unknown := [key for key in value if key not in known]:
                raise UnknownKey(unknown[0], list(known))
            if missing := [key for key in required if key not in value]:
                raise MissingKeys(missing)
            return structure(value, kind)

        return hook

    def _list_hook(self, kind: Any) -> Callable[[Any, Any], Any]:
        as_list: Any = GenericAlias(list, get_args(kind)[0])

        def hook(value: object, _: object) -> object:
            if not isinstance(value, list):
                raise Invalid("must be a list.")
            return tuple(self._converter.structure(value, as_list))

        return hook


def _is(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is origin


def _exactly(kind: type, wanted: str, value: object) -> object:
    if type(value) is not kind:
        raise Invalid(f"must be {wanted}.")
    return value


_PLAIN: dict[Any, Reader] = {
    bool: partial(_exactly, bool, "true or false"),
    int: partial(_exactly, int, "a whole number"),
    str: partial(_exactly, str, "a string"),
}


def _choice(value: object, kind: Any) -> str:
    if isinstance(value, str) and value.lower() in get_args(kind):
        return value.lower()
    raise Invalid(f"must be {listed(get_args(kind), 'or')}.")


def _first_cause(error: Exception) -> tuple[Exception, tuple[str | int, ...]]:
    """cattrs nests its errors as the data is nested, and notes each one's place."""
    path: list[str | int] = []
    while isinstance(error, BaseValidationError):
        error = error.exceptions[0]
        for place in getattr(error, "__notes__", ()):
            if isinstance(place, AttributeValidationNote):
                path.append(place.name)
            elif isinstance(place, IterableValidationNote):
                path.append(place.index)
    return error, tuple(path)
