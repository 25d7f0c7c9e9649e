"""What a census, an identification and a search give. The keys are those of the command line's JSON and CSV."""

from typing import TypedDict


class ObjectCount(TypedDict):
    """One kind of object in a census. `x` and `y` are the top-left corner of one of them."""

    apgcode: str
    name: str | None
    kind: str
    period: int
    count: int
    x: int
    y: int


class Census(list[ObjectCount]):
    """A row for each kind of object, the commonest first. `pandas.DataFrame` takes it as it is."""

    generation: int
    unsettled_cells: int
    """The number of live cells that belong to no object."""


class Growth(TypedDict):
    """Growth that is proved to go on for ever: `cells` more in each `period`."""

    period: int
    cells: int
    apgcode: str
    kind: str | None
    speed: str | None


class Identification(TypedDict):
    """What has been proved of a pattern. `description` says all of it in words."""

    kind: str
    period: int | None
    displacement: list[int] | None
    from_generation: int | None
    limit: int
    apgcode: str | None
    name: str | None
    lifespan: int | None
    growth: Growth | None
    rule_range: list[str] | None
    description: str


class Found(TypedDict):
    """One kind of object in a search, with the names of the first soups that left it."""

    apgcode: str
    name: str | None
    kind: str
    period: int
    count: int
    soups: list[str]


class LongLived(TypedDict):
    """A soup that took long to settle."""

    soup: str
    lifespan: int


class SearchReport(TypedDict):
    """What some soups came to. `Board.open` takes the name of any soup in it."""

    rule: str
    root: str
    soups: int
    objects: list[Found]
    longest_lived: list[LongLived]
    unsettled: int
    unsettled_soups: list[str]
    soups_per_second: float
