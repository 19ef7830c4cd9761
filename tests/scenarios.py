"""A small map and scenario on disk, for tests of files and commands."""

import io

import pygame

# A wall down column D, open in row 5. Deployment areas: "1" is A4:B5 and "Back room" is G4:H5.
CELLAR = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="8" height="5" tilewidth="10" tileheight="10">
 <imagelayer id="1" name="Floor"><image source="floor.png" width="80" height="50"/></imagelayer>
 <objectgroup id="2" name="Marks">
  <object id="1" type="wall" x="30" y="0" width="10" height="40"/>
  <object id="2" type="deploy" name="1" x="0" y="30" width="20" height="20"/>
  <object id="3" type="deploy" name="Back room" x="60" y="30" width="20" height="20"/>
 </objectgroup>
</map>
"""

DUEL = """name = "Cellar door"
map = "cellar.tmx"

[[figure]]
name = "Fighter"
side = "heroes"
at = "B2"
hp = 24
ac = 16
speed = 30
attacks = [
  { name = "longsword", bonus = 5, damage = "1d8+2" },
  { name = "shortbow", bonus = 3, damage = "1d6", range = 60 },
]

[[figure]]
name = "Orc"
side = "orcs"
at = ["C2", "F2"]
cr = "1/2"
hp = 12
ac = 13
attacks = [{ name = "axe", bonus = 3, damage = "1d8" }]
"""


def png(colour, size=(8, 8)):
    surface, content = pygame.Surface(size), io.BytesIO()
    surface.fill(colour)
    pygame.image.save(surface, content, "png")
    return content.getvalue()


def scenario_file(folder, text=DUEL, name="duel.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "cellar.tmx").write_text(CELLAR, encoding="utf-8")
    (folder / "floor.png").write_bytes(png("brown", (80, 50)))
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def with_figure(*lines, text=DUEL):
    return "\n".join([text, "[[figure]]", *lines, ""])
