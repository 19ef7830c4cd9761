"""A small adventure and a small band, and battles that end as a test says."""

from msgspec.structs import replace

from game.battle.model.state import Outcome
from game.files.units.armoury import load_armoury
from game.warbands.band import Band, Unit
from game.warbands.making import usual_recipe

ADVENTURE = """
name = "Rats"
value = 6
gold = 500
ending = "The cellar is quiet."

[[battle]]
scenario = "cellar.toml"
story = "Something squeaks."
victory = "It squeaks no more."
gold = 1000
items = ["ring of warding", "plate armour"]
experience = 2500
rest = "none"

[[battle]]
scenario = "cellar"
name = "Another rat"
on_defeat = "go on"
"""
CELLAR = """
name = "The cellar"
map = "cellar.tmx"

[[figure]]
unit = "giant rat"
side = "rats"
at = "G2"
"""
MAP = """<map orientation="orthogonal" width="8" height="4" tilewidth="32" tileheight="32">
<objectgroup><object id="1" name="1" type="deploy" x="0" y="0" width="64" height="96"/>
</objectgroup></map>"""


def write_adventure(folder, adventure=ADVENTURE, cellar=CELLAR):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {"rats.toml": adventure, "cellar.toml": cellar, "cellar.tmx": MAP}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "rats.toml"


def small_band():
    """A level 2 warrior who leads, a level 1 mage, and two orcs."""
    armoury = load_armoury()
    warrior = Unit("Ash", made=usual_recipe(armoury, "warrior", 2), leader=True)
    mage = Unit("Birch", made=usual_recipe(armoury, "mage"))
    return Band("Ratters", (warrior, mage, Unit(hired="orc", count=2)))


def ended(first, won=True, **changes):
    """`changes` are to the fields of figures, by name without spaces."""
    named = {figure.name.replace(" ", ""): figure for figure in first.figures.values()}
    state = first.with_figures(replace(named[name], **new) for name, new in changes.items())
    return replace(state, round=3, outcome=Outcome(first.sides[0 if won else 1].name, "victory"))
