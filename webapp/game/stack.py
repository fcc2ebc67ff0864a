"""A stack that never changes, so that every earlier state of a match can share it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False, repr=False)
class Stack(Generic[T]):
    """Pushing and popping take the same time however deep it is."""

    top: T | None = None
    below: "Stack[T] | None" = None

    def pushed(self, item: T) -> "Stack[T]":
        return Stack(item, self)

    def popped(self) -> "Stack[T]":
        return self.below or self

    def __iter__(self) -> Iterator[T]:
        """Newest first."""
        stack = self
        while stack.top is not None:
            yield stack.top
            stack = stack.popped()
