"""Writes `MapArt` as a Tiled map, for art that has no Tiled map of its own.

Tiled's cells are whole numbers of pixels, and an image layer cannot be scaled. So a picture that
fits such cells becomes an image layer, and anything else becomes tile objects, stretched by the
fraction of a pixel that it takes for Tiled's grid to lie on the art's.
"""

import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from game.files.images import size_of
from game.files.maps.game_map import WHITE, Colour, MapArt, Sprite, Stamp, StampLayer, TileLayer
from game.files.maps.pictures import Placement
from game.files.maps.tiled.geometry import Geometry
from game.files.maps.tiled.links import PictureFiles
from game.files.maps.tiled.marks import number_text
from game.files.maps.tiled.tile_data import FLIPPED_ACROSS
from game.grid.grid import Grid


def art_as_map(art: MapArt, grid: Grid, pictures: PictureFiles) -> Element:
    root = _element("map", version="1.8", orientation="orthogonal", renderorder="right-down")
    attributes, placed = grid_attributes(grid, art)
    root.attrib |= attributes
    if art.background:
        root.set("backgroundcolor", _colour_text(art.background))
    writer = _LayerWriter(art, placed.scale, placed.origin, pictures)
    layers = [writer.layer(layer) for layer in art.layers]
    root.extend([writer.tileset, *layers] if len(writer.tileset) else layers)
    return root


def grid_attributes(grid: Grid, art: MapArt) -> tuple[dict[str, str], MapArt]:
    """Those of the Tiled map that comes nearest to the art's grid, and that map with no layers."""
    width, height, side = _tile_size(grid, Placement.of(art, grid.layout).pitch)
    sizes = {"width": grid.width, "height": grid.height, "tilewidth": width, "tileheight": height}
    attributes = {name: str(value) for name, value in sizes.items()}
    attributes |= {"infinite": "0", "orientation": "hexagonal" if grid.is_hex else "orthogonal"}
    if grid.is_hex:
        attributes |= {
            "hexsidelength": str(side),
            "staggeraxis": "x" if grid.is_flat else "y",
            "staggerindex": grid.layout.partition("-")[2],
        }
    placement = Geometry.of(grid.layout, width, height, side).placement()
    return attributes, MapArt(scale=placement.scale(grid.layout), origin=placement.offset)


def _tile_size(grid: Grid, pitch: tuple[float, float]) -> tuple[int, int, int]:
    """The `tilewidth`, `tileheight` and `hexsidelength` that come nearest to a pitch."""
    if not grid.is_hex:
        return max(1, round(pitch[0])), max(1, round(pitch[1])), 0
    along, across = pitch if grid.is_flat else pitch[::-1]
    step, width = max(1, round(along)), 2 * max(1, round(across / 2))
    tip = round(step / 3)
    return (step + tip, width, step - tip) if grid.is_flat else (width, step + tip, step - tip)


def _element(tag: str, **attributes: str | float) -> Element:
    texts = {k: v if isinstance(v, str) else number_text(v) for k, v in attributes.items()}
    return Element(tag, texts)


def _colour_text(colour: Colour) -> str:
    return "#" + bytes((colour[3], *colour[:3])).hex()


class _LayerWriter:
    def __init__(
        self,
        art: MapArt,
        scale: tuple[float, float],
        origin: tuple[float, float],
        pictures: PictureFiles,
    ) -> None:
        self._art, self._origin, self._pictures = art, origin, pictures
        self._stretch = scale[0] / art.scale[0], scale[1] / art.scale[1]
        self._names: dict[str, str] = {}
        self._listed: set[int] = set()
        self.tileset = _element("tileset", firstgid=1, name="Art", columns=0)
        self.tileset.set("objectalignment", "topleft")
        for axis, name in enumerate(("tilewidth", "tileheight")):
            self.tileset.set(name, str(max((each.size[axis] for each in art.sprites), default=1)))

    def layer(self, layer: TileLayer | StampLayer) -> Element:
        stamps = [self._moved(stamp) for stamp in _free_stamps(layer)]
        if len(stamps) == 1 and self._is_plain_picture(stamps[0]):
            x, y = stamps[0].matrix[4:]
            node = _element("imagelayer", name="Picture", offsetx=x, offsety=y)
            node.append(self._image(self._art.sprites[stamps[0].sprite]))
            repeat = layer.repeat if isinstance(layer, StampLayer) else (False, False)
            node.attrib |= {
                f"repeat{axis}": "1" for axis, on in zip("xy", repeat, strict=True) if on
            }
        else:
            node = _element("objectgroup", name="Art", draworder="index")
            node.extend([self._object(stamp) for stamp in stamps])
        node.set("locked", "1")
        if layer.opacity < 1:
            node.set("opacity", number_text(layer.opacity))
        if layer.tint != WHITE:
            node.set("tintcolor", _colour_text(layer.tint))
        return node

    def _moved(self, stamp: Stamp) -> Stamp:
        """The stamp in the new map's pixels."""
        (a, b, c, d, e, f), (wide, high) = stamp.matrix, self._stretch
        x = (e - self._art.origin[0]) * wide + self._origin[0]
        y = (f - self._art.origin[1]) * high + self._origin[1]
        return Stamp(stamp.sprite, (a * wide, b * high, c * wide, d * high, x, y))

    def _whole_size(self, sprite: Sprite) -> tuple[int, int]:
        content = self._art.pictures.get(sprite.picture)
        return size_of(content) if content else sprite.size

    def _is_plain_picture(self, stamp: Stamp) -> bool:
        sprite = self._art.sprites[stamp.sprite]
        is_unscaled = math.dist(stamp.matrix[:4], (1, 0, 0, 1)) < 1e-9
        return is_unscaled and sprite.size == self._whole_size(sprite)

    def _image(self, sprite: Sprite) -> Element:
        if sprite.picture not in self._names:
            content = self._art.pictures.get(sprite.picture)
            name = self._pictures.name_for(content) if content else "missing picture.png"
            self._names[sprite.picture] = name
        width, height = self._whole_size(sprite)
        node = _element("image", source=self._names[sprite.picture], width=width, height=height)
        if sprite.see_through:
            node.set("trans", bytes(sprite.see_through[:3]).hex())
        return node

    def _object(self, stamp: Stamp) -> Element:
        sprite = self._art.sprites[stamp.sprite]
        (a, b, c, d, x, y), (width, height), gid = stamp.matrix, sprite.size, stamp.sprite + 1
        if stamp.sprite not in self._listed:
            self._listed.add(stamp.sprite)
            tile = SubElement(self.tileset, "tile", id=str(stamp.sprite))
            tile.append(self._image(sprite))
            if sprite.size != self._whole_size(sprite):
                part = zip(
                    ("x", "y", "width", "height"), (*sprite.corner, *sprite.size), strict=True
                )
                tile.attrib |= {name: str(value) for name, value in part}
        if a * d < b * c:
            a, b, x, y, gid = -a, -b, x + a * width, y + b * width, gid | FLIPPED_ACROSS
        size = {"width": math.hypot(a, b) * width, "height": math.hypot(c, d) * height}
        return _element(
            "object", gid=gid, x=x, y=y, rotation=math.degrees(math.atan2(b, a)), **size
        )


def _free_stamps(layer: TileLayer | StampLayer) -> Iterator[Stamp]:
    """A layer's stamps in the order drawn, each with its own place in the art."""
    if isinstance(layer, StampLayer):
        yield from layer.stamps
        return
    for number, x, y in zip(
        *(part.tolist() for part in layer.placed(layer.cell_array())), strict=True
    ):
        a, b, c, d, e, f = layer.stamps[number].matrix
        place = e + x + layer.origin[0], f + y + layer.origin[1]
        yield Stamp(layer.stamps[number].sprite, (a, b, c, d, *place))
