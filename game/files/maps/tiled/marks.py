"""The group of layers in which the editor's terrain is saved, over whatever the user marked.

It holds only the differences, so that what the user paints in Tiled afterwards still counts. Its
objects carry the ordinary terrain words, and two things that mean nothing outside it:

- an object of class `erase` takes away the user's barrier with the same outline, or if it has a
  `kind` property, the user's area of that kind and name;
- a `position` property is a barrier's index in `Terrain.barriers`, by which doors are known.
"""

from dataclasses import replace

from msgspec import structs

from game.board.terrain import Barrier, Terrain
from game.files.maps.tiled.contents import Contents, Layer
from game.files.maps.tiled.terrain import TerrainMaker, barrier_of
from game.files.maps.tiled.words import read_mark

MARKS_PROPERTY = "battlemat marks"
"""On the group. Its value is the version of this format."""


def is_ours(layer: Layer) -> bool:
    return any(MARKS_PROPERTY in tags.properties for tags in layer.tags)


def with_marks(maker: TerrainMaker, contents: Contents) -> Terrain:
    """The terrain that `maker` has from the user's layers, changed as our layers say."""
    layers = [layer for layer in contents.layers if is_ours(layer)]
    if not layers:
        return maker.terrain()
    barriers = list(maker.take_barriers())
    placed: list[tuple[int, Barrier]] = []
    for layer in layers:
        others = []
        for thing in layer.objects:
            tags, line = contents.tags_of(thing)[0], maker.line(thing, layer)
            position, mark = tags.properties.get("position", ""), read_mark([tags], maker.warnings)
            if tags.class_name == "erase" and "kind" in tags.properties:
                maker.erase_area(tags.properties["kind"], thing.name)
            elif tags.class_name == "erase":
                barriers = [barrier for barrier in barriers if barrier.points != line]
            elif position.isdecimal() and mark and (barrier := barrier_of(mark, line)):
                placed.append((int(position[:9]), barrier))
            else:
                others.append(thing)
        maker.add(replace(layer, objects=tuple(others)), None, {})
    for index, barrier in sorted(placed, key=lambda entry: entry[0]):
        barriers.insert(index, barrier)
    terrain = maker.terrain()
    return structs.replace(terrain, barriers=(*barriers, *terrain.barriers))
