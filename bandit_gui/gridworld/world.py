"""A world: its map, the rules of moving in it, and perhaps another map that takes over in mid-run."""

from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from bandit_gui.core.errors import InputError
from bandit_gui.core.settings import Chance, Settings, about
from bandit_gui.core.words import number
from bandit_gui.gridworld.cells import MAX_SIDE, Cell, cell_name, read_cell

MAX_STEPS = 10_000_000
LARGEST_REWARD = 1e9
FLOOR, WALL, CLIFF, EXIT, START = ".#CES"
GROUNDS = {FLOOR: "floor", WALL: "wall", CLIFF: "cliff", EXIT: "exit", START: "start"}

RewardAmount = Annotated[float, Meta(ge=-LARGEST_REWARD, le=LARGEST_REWARD)]
Cost = Annotated[float, Meta(ge=0, le=LARGEST_REWARD)]


class Tile(NamedTuple):
    ground: str = FLOOR
    reward: float = 0.0  # paid on each arrival from another cell

    def describe(self) -> str:
        pays = self.reward or self.ground == EXIT
        return GROUNDS[self.ground] + (f", pays {number(self.reward)}" if pays else "")


class Reward(Settings, frozen=True, kw_only=True):
    cell: str
    amount: RewardAmount


class Layout(Settings, frozen=True, kw_only=True):
    rows: Annotated[tuple[Annotated[str, Meta(max_length=MAX_SIDE)], ...], Meta(max_length=MAX_SIDE)]
    rewards: Annotated[tuple[Reward, ...], Meta(max_length=MAX_SIDE**2)] = ()

    def __post_init__(self) -> None:
        marks = "".join(self.rows)
        if unknown := set(marks) - set(GROUNDS):
            raise InputError(f"A map is drawn with {' '.join(GROUNDS)} only, not {min(unknown)!r}.")
        if marks.count(START) != 1:
            raise InputError("A map needs exactly one start, S.")
        if len(set(map(len, self.rows))) != 1:
            raise InputError("The rows of a map must be equally long.")
        cells = [read_cell(reward.cell) for reward in self.rewards]
        if len(set(cells)) < len(cells):
            raise InputError("A cell has more than one reward.")
        for row, column in cells:
            if row >= self.height or column >= self.width or self.rows[row][column] not in (FLOOR, EXIT):
                raise InputError(
                    f"The reward at {cell_name((row, column))} is on neither a floor nor an exit."
                )

    @classmethod
    def of(cls, tiles: Mapping[Cell, Tile], height: int, width: int) -> "Layout":
        """Missing tiles are floor, and those outside are dropped."""
        grid = [[tiles.get((row, column), Tile()) for column in range(width)] for row in range(height)]
        return cls(
            rows=tuple("".join(tile.ground for tile in line) for line in grid),
            rewards=tuple(
                Reward(cell=cell_name((row, column)), amount=tile.reward)
                for row, line in enumerate(grid)
                for column, tile in enumerate(line)
                if tile.reward
            ),
        )

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def start(self) -> Cell:
        return divmod("".join(self.rows).index(START), self.width)

    def tiles(self) -> dict[Cell, Tile]:
        """Every cell, row by row."""
        amounts = {read_cell(reward.cell): reward.amount for reward in self.rewards}
        return {
            (row, column): Tile(ground, amounts.get((row, column), 0.0))
            for row, line in enumerate(self.rows)
            for column, ground in enumerate(line)
        }

    def painted(self, cells: Iterable[Cell], tile: Tile) -> "Layout":
        """The start can be moved, but not painted over."""
        tiles, start = self.tiles(), self.start
        for cell in cells:
            if cell in tiles and cell != start:
                tiles[cell] = tile
                if tile.ground == START:
                    tiles[start], start = Tile(), cell
        return Layout.of(tiles, self.height, self.width)

    def resized(self, height: int, width: int) -> "Layout":
        start = min(self.start[0], height - 1), min(self.start[1], width - 1)
        return Layout.of(self.tiles() | {start: Tile(START)}, height, width)


class World(Settings, frozen=True, kw_only=True):
    layout: Layout
    slip: Annotated[
        Chance, about("Chance to slip", "How often a move goes sideways instead, to either side alike.")
    ] = 0.0
    step_cost: Annotated[Cost, about("Step cost", "What every step costs, even one into a wall.")] = 0.0
    cliff_cost: Annotated[
        Cost, about("Cost of a fall", "What a step off a cliff costs in all. It leads back to the start.")
    ] = 100.0
    discount: Annotated[
        float,
        about(
            "Discount, γ",
            "What a reward is worth if it comes one step later: 1 is full patience.",
            gt=0,
            le=1,
        ),
    ] = 0.95
    change_after: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_STEPS)] | None,
        about(
            "Changes after step",
            "After this step a second map takes over, and no learner is told. Paint it under Edit.",
            unset="never",
        ),
    ] = None
    later: Layout | None = None  # kept even while `change_after` is empty, so that nothing painted is lost

    def __post_init__(self) -> None:
        if self.later and (self.later.height, self.later.width) != (self.layout.height, self.layout.width):
            raise InputError("The maps before and after the change must be the same size.")

    def unused_fields(self) -> set[str]:
        return (
            set() if any(CLIFF in row for layout in self.layouts() for row in layout.rows) else {"cliff_cost"}
        )

    def layouts(self) -> tuple[Layout, ...]:
        """One for each phase."""
        return (self.layout,) if self.change_after is None else (self.layout, self.later or self.layout)

    def phase(self, step: int) -> int:
        """Which of `layouts` that step is taken in, counting steps from 1."""
        return int(self.change_after is not None and step > self.change_after)

    def painted(self, cells: Iterable[Cell], tile: Tile, phase: int = 0) -> "World":
        """Paint on the first map shows on the second too, wherever the two were alike."""
        cells = list(cells)
        if phase:
            return replace(self, later=(self.later or self.layout).painted(cells, tile))
        later = self.later
        if later and (tile.ground != START or later.start == self.layout.start):
            before, after = self.layout.tiles(), later.tiles()
            later = later.painted([cell for cell in cells if before.get(cell) == after.get(cell)], tile)
        return replace(self, layout=self.layout.painted(cells, tile), later=later)

    def resized(self, height: int, width: int) -> "World":
        later = self.later and self.later.resized(height, width)
        return replace(self, layout=self.layout.resized(height, width), later=later)
