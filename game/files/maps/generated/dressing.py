"""Painting that the kinds of generated map share."""

from collections.abc import Iterable, Mapping, Sequence

from game.files.maps.generated.site import Site
from game.files.maps.painting.building import between, flood
from game.files.maps.painting.plan import Cell, Place, Plan


def sprinkle(
    plan: Plan, layer: str, shares: Mapping[str, float], cells: Iterable[Cell], scale: float = 1
) -> None:
    """Scatters each piece over about that share of the cells."""
    chosen = sorted(cells)
    counts = {
        name: int(share * len(chosen) + plan.random.random()) for name, share in shares.items()
    }
    plan.scatter(layer, counts, chosen, scale)


def dab(plan: Plan, layer: str, name: str, places: Iterable[Place], scale: float) -> None:
    """Drops a piece about each place, in sizes that vary, so that an edge looks worn."""
    for x, y in places:
        dx, dy, size = (plan.random.uniform(-0.15, 0.15) for _ in range(3))
        plan.drop(layer, name, (x + dx, y + dy), scale=scale * (1 + size))


def waters(plan: Plan, site: Site, banks: str = "shingle") -> None:
    deep, water = sorted(site.ground["deep"]), sorted(site.ground["deep"] | site.ground["shallows"])
    if water:
        plan.brush("Banks", banks, water)
        sprinkle(plan, "Banks edges", {banks: 0.4}, water, 1.2)
    plan.brush("Marsh", "marsh", sorted(site.ground["marsh"]))
    flood(plan, water, deep)
    bays(plan, site, water, {"Shore edges": "waterline", "Shallows edges": "shallows"})


def bays(plan: Plan, site: Site, cells: Sequence[Cell], pieces: Mapping[str, str]) -> None:
    """Each layer's piece laps a little over the bank, so that none is straight or like its twin."""
    for cell in site.beside(cells):
        near = [each for each in site.around(cell) if each in cells]
        if len(near) > 2 + (not site.grid.is_hex) or plan.random.random() < 0.5:
            place = between(plan.middle(*near), plan.centre(cell), plan.random.uniform(0.15, 0.5))
            size = plan.random.uniform(0.55, 0.85)
            for layer, name in pieces.items():
                plan.drop(layer, name, place, scale=size)


def props(plan: Plan, site: Site, leaving: Sequence[str] = ()) -> None:
    """From the top row down, so that each overlaps those behind it."""
    for name, cell in sorted(site.props, key=lambda prop: prop[1][::-1]):
        if name not in leaving:
            plan.put("Props", name, cell)


def cells_of(site: Site, *names: str) -> list[Cell]:
    """Those under these props."""
    return sorted(cell for cell, name in site.taken.items() if name in names)


def fires(plan: Plan, site: Site) -> None:
    plan.drop("Light", "firelight", *map(plan.centre, cells_of(site, "campfire")), scale=1.6)
    plan.drop("Light", "firelight", *map(plan.centre, cells_of(site, "brazier")), scale=1.1)


def round_camps(plan: Plan, site: Site) -> None:
    """Beds by each campfire."""
    for fire in cells_of(site, "campfire"):
        free = [cell for cell in site.around(fire) if cell in site.floor() - set(site.taken)]
        plan.scatter("Clutter", {"bedroll": min(3, len(free)), "pot": min(1, len(free))}, free)
