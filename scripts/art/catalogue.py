"""Every sheet of tiles that ships."""

from game.files.maps.painting.pieces import TileIndex
from scripts.art.tiles.camp import CAMP
from scripts.art.tiles.chandlery import CHANDLERY
from scripts.art.tiles.clutter import CLUTTER
from scripts.art.tiles.floors import FLOORS
from scripts.art.tiles.furniture import FURNITURE
from scripts.art.tiles.ground import CAVERN, GROUND, WATER
from scripts.art.tiles.nature import NATURE
from scripts.art.tiles.openings import OPENINGS
from scripts.art.tiles.rugs import RUGS
from scripts.art.tiles.scenery import SCENERY
from scripts.art.tiles.stonework import STONEWORK
from scripts.art.tiles.walls import SOLID_WALLS, THIN_WALLS
from scripts.art.tileset import ANY_GRID, BUILT_SQUARE, Sheet

_PROP = 192

SHEETS = (
    GROUND,
    WATER,
    CAVERN,
    FLOORS,
    RUGS,
    THIN_WALLS,
    SOLID_WALLS,
    Sheet("openings", _PROP, 6, BUILT_SQUARE, OPENINGS),
    Sheet("furniture", _PROP, 10, ANY_GRID, FURNITURE),
    Sheet("nature", _PROP, 10, ANY_GRID, NATURE),
    Sheet("stonework", _PROP, 10, ANY_GRID, STONEWORK),
    Sheet("camp", _PROP, 7, ANY_GRID, CAMP),
    CLUTTER,
    SCENERY,
    CHANDLERY,
)
INDEX = TileIndex(
    {sheet.name: sheet.entry() for sheet in SHEETS},
    {piece.name: sheet.entry_of(piece) for sheet in SHEETS for piece in sheet.pieces},
)
