"""Small Tiled maps for tests, with art that can be read back as letters."""

import io

import pygame

from game.draw.map.map_art import art_as_tiled_draws_it
from game.files.maps.open_map import open_map

COLOURS = {
    letter: (15 + 80 * (index % 4), 15 + 80 * (index // 4), 200, 255)
    for index, letter in enumerate("abcdefghijklmnop")
}
SHEET = "abef cdgh ijmn klop"
"""Four tiles of 2 by 2 pixels: the first is ab over cd, and the second ef over gh."""
TILESET = (
    '<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>'
)
HEX_LAYOUTS = ["pointy-odd", "pointy-even", "flat-odd", "flat-even"]


def encoded(surface, kind="png"):
    file = io.BytesIO()
    pygame.image.save(surface, file, kind)
    return file.getvalue()


def picture(rows):
    """A PNG with a pixel for each letter. A dot is clear."""
    lines = rows.split()
    surface = pygame.Surface((len(lines[0]), len(lines)), pygame.SRCALPHA)
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            surface.set_at((x, y), COLOURS.get(letter, (0, 0, 0, 0)))
    return encoded(surface)


def plain(size, colour=(200, 100, 50, 255), kind="png"):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(colour)
    return encoded(surface, kind)


def letters(surface):
    names = {colour: letter for letter, colour in COLOURS.items()}
    rows = [[surface.get_at((x, y)) for x in range(surface.width)] for y in range(surface.height)]
    return " ".join("".join(names.get(tuple(c), "?" if c.a else ".") for c in row) for row in rows)


def drawn(path):
    return letters(art_as_tiled_draws_it(open_map(path).art))


def tag(kind, inside="", **attributes):
    """An XML element. `class_` is written as `class`."""
    text = "".join(f' {name.rstrip("_")}="{value}"' for name, value in attributes.items())
    return f"<{kind}{text}>{inside}</{kind}>"


def properties(**values):
    return tag("properties", "".join(tag("property", name=k, value=v) for k, v in values.items()))


def layer(rows, inside="", **attributes):
    """A tile layer from gids, with commas between columns and spaces between rows."""
    lines = str(rows).split()
    size = {"width": lines[0].count(",") + 1, "height": len(lines)}
    data = tag("data", ",".join(lines), encoding="csv")
    return tag("layer", inside + data, **({"name": "L"} | size | attributes))


def objects(*things, **attributes):
    return tag("objectgroup", "".join(things), **({"name": "O"} | attributes))


def thing(inside="", **attributes):
    return tag("object", inside, **attributes)


def hexes(layout, side):
    shape, index = layout.split("-")
    axis = "x" if shape == "flat" else "y"
    return {
        "orientation": "hexagonal",
        "staggeraxis": axis,
        "staggerindex": index,
        "hexsidelength": side,
    }


def tmx(folder, *parts, size=(1, 1), tile=(2, 2), tileset=TILESET, **attributes):
    """Write a map, and the sheet of tiles as t.png, and give the map's path."""
    folder.mkdir(exist_ok=True)
    (folder / "t.png").write_bytes(picture(SHEET))
    sizes = {"width": size[0], "height": size[1], "tilewidth": tile[0], "tileheight": tile[1]}
    path = folder / "map.tmx"
    path.write_text(tag("map", tileset + "".join(parts), **(sizes | attributes)), "utf-8")
    return path


def picture_corners(art):
    (stamp,) = art.layers[0].stamps
    (a, b, c, d, e, f), (width, height) = stamp.matrix, art.sprites[stamp.sprite].size
    return *art.to_point((e, f)), *art.to_point(
        (e + a * width + c * height, f + b * width + d * height)
    )


OWN_MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" nextlayerid="4" nextobjectid="4"
  orientation="orthogonal" width="8" height="6" tilewidth="64" tileheight="64" infinite="0">
 <editorsettings><export target="out.json" format="json"/></editorsettings>
 <properties><property name="author" value="Zoë"/>
  <property name="lore">line one
line two</property></properties>
 <!-- Drawn in May -->
 <imagelayer id="1" name="Art"><image source="own-map.png" width="512" height="384"/></imagelayer>
 <objectgroup id="2" name="GM notes" visible="0">
  <object id="1" name="Pit trap DC 15" x="64" y="64" width="128" height="32">
   <text wrap="1">The key is under the altar</text></object>
 </objectgroup>
 <objectgroup id="3" name="Lines" mood="grim">
  <object id="2" name="north wall" type="wall" x="64" y="64">
   <polyline points="0,0 192,0"/></object>
 </objectgroup>
</map>
"""


def own_map(folder):
    """A picture, with properties, a layer of notes and a named wall."""
    (folder / "own-map.png").write_bytes(plain((512, 384)))
    (folder / "own-map.tmx").write_bytes(OWN_MAP.encode())
    return folder / "own-map.tmx"
