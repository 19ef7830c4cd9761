"""The names and stories of the endless campaign's roads."""

from random import Random
from typing import NamedTuple

from game.battle.model.objectives import Goal


class _Place(NamedTuple):
    first_names: str
    last_names: str
    sights: tuple[str, ...]


_PLACES = {
    "dungeon": _Place(
        "Debtor's Sunken Quiet Ninth Tallow Widow's Sealed Beggar's",
        "Vault Halls Cells Undercroft Gallery Stair",
        (
            "The steps go down further than the hill is high.",
            "Someone has oiled the hinges, and not long ago.",
            "Each lintel has a name cut in it, and each name has been scratched out.",
            "The air is warm down here, and smells of snuffed candles.",
        ),
    ),
    "cave": _Place(
        "Weeping Blind Adder's Salt Hungry Echoing Tinker's Cold",
        "Hollow Throat Deeps Grotto Delve Mouth",
        (
            "The hill breathes out at dusk, and in again at dawn.",
            "Plenty of tracks lead in. You look for a while for some that lead out.",
            "Water drips somewhere ahead, keeping time with footsteps that are not yours.",
            "The way under the ridge saves two days, says a shepherd who will not take it.",
        ),
    ),
    "wilds": _Place(
        "Gallows Heron Thistle Drover's Rook Wether Harrow Fox",
        "Reach Heath Chase Mile Bottom Common",
        (
            "The birds stopped singing half a mile back.",
            "A cart stands across the track, with its load untouched and its traces cut.",
            "The grass is pressed flat where many people have lain and waited.",
            "There is smoke ahead, and too much of it for breakfast.",
        ),
    ),
    "ruins": _Place(
        "Roofless Crow's Burnt Forgotten Ivy Pilgrim's Broken Last",
        "Abbey Court Watch Chantry Manor Tollhouse",
        (
            "The map shows a town here, with a market on the third day.",
            "Whoever pulled these walls down did it from the inside.",
            "Nettles fill the hearths, all but one, where the ashes are warm.",
            "The wind finds a different note in every window.",
        ),
    ),
}


class _Deed(NamedTuple):
    tasks: tuple[str, ...]
    victory: str
    defeat: str


_DEEDS: dict[Goal, _Deed] = {
    "last-band-standing": _Deed(
        ("There is no way round, and no one is asking for one.", "Only one band will walk on."),
        "It is very quiet afterwards. Someone starts counting arrows.",
        "You leave by the way you came, and a good deal faster.",
    ),
    "hold-ground": _Deed(
        ("Whoever holds the middle holds the road.", "There is one spot worth having here."),
        "They look at the ground, and at what it has cost, and decide that it is yours.",
        "They have the ground, and you have a long walk round.",
    ),
    "slay-the-leader": _Deed(
        ("One will holds them together. Break it.", "There is a price on their leader's head."),
        "The rest find that they have business elsewhere.",
        "Their leader will be telling this story for years.",
    ),
    "break-through": _Deed(
        ("Something worse is behind you, so the way is forward.", "Get past them. That is all."),
        "No one looks back until the shouting has faded.",
        "The line holds, and you spend the night in a ditch.",
    ),
    "survive": _Deed(
        ("There are too many to beat, but they cannot stay long.", "It is a trap. Outlast it."),
        "A horn sounds, far off, and they go as suddenly as they came.",
        "They take what they want, and leave you for the crows.",
    ),
}


class Tale(NamedTuple):
    name: str
    story: str
    victory: str
    defeat: str


def tale(kind: str, goal: Goal, fork: int, dice: Random) -> Tale:
    """For a kind of generated map. Forks that follow each other never tell the same story."""
    place, deed = _PLACES[kind], _DEEDS[goal]
    name = " ".join(dice.choice(names.split()) for names in (place.first_names, place.last_names))
    story = " ".join(lines[fork % len(lines)] for lines in (place.sights, deed.tasks))
    return Tale(name, story, deed.victory, deed.defeat)
