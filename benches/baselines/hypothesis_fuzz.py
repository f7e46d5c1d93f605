"""Has Hypothesis compare two functions on so many lists, as `judge run --against --fuzz` does."""

import sys
from collections.abc import Callable

from hypothesis import given, settings
from hypothesis.strategies import integers, lists

golfed: Callable[[list[int]], int] = eval(sys.argv[2])
ungolfed: Callable[[list[int]], int] = eval(sys.argv[3])


def agree(numbers: list[int]) -> None:
    assert golfed(numbers) == ungolfed(numbers)


rounds = settings(max_examples=int(sys.argv[1]), database=None, deadline=None)
rounds(given(lists(integers(0, 99), min_size=1, max_size=9))(agree))()
