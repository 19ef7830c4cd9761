import pygame
import pytest
from msgspec.structs import asdict, replace

from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.stats import Attack, Crop, D20Stats, ExtraDamage, Reminder, StatBlock
from game.files.folders import user_folder
from game.files.units.armoury import bundled_armoury, load_own_bestiary
from game.files.units.origins import typed_whole
from game.files.units.own_bestiary import Addition, keep
from game.files.units.stat_blocks import trait_text
from game.files.units.written_powers import keep_power, written_powers
from game.rules.siege.checks import roll_needed
from game.rules.traits.registry import TRAITS
from game.ui.forms.figures.entries import StatEntries
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.screen import Screen
from game.warbands.armoury import RULES
from tests.ui.forms.figures.retyping import retyped, retyped_power
from tests.window import HALF_SIZE, Window

D4, D6 = Dice((4,)), Dice((6, 6), 1)
ROT = Effect(
    "rotting", "sickened", -1, -2, -3, -4, ends_on_damage=True, ends_on_attack=True, escape=14,
    scores=(("str", -2), ("dex", 2)), ability_damage=(("con", D4),), ability_drain=(("wis", D4),),
    levels=1, disease="1 Cha a day", kills=True, each_round=(D4, "acid"), ends_on_healing=True,
    ends_on_hit=True, ends_on_action=True,
)  # fmt: skip
SPORES = Power(
    "spores", "A grey puff.", 30, "burst", 10, "enemies", "fortitude", "half", D6, D4, ROT, D4,
    highest_level=9, uses=2, level=6, kind="poison", consumable=False, provokes=False, dc=15,
    recharge=D4, spell=False, spell_level=0, only=("living",), spares=("elf", "plant"),
    up_to="large", feeds=3, free=True, once=True, sustained=True, leaves="fumes", lasts=D6,
    also=Power("cough", damage=D4, only_if="failed"), secondary=Power("spores", damage=D6),
)  # fmt: skip
POWERS = (
    SPORES,
    Power("lash", range=15, damage=D4, touch_attack=True, bonus=0),
    Power("reek", area="burst", size=5, trigger="aura", save="con", damage=D4),
    Power("banish", area="cone", size=30, turns=True, effect=Effect("shaken", "shaken")),
)
BARB = Attack(
    "barb", -1, D6, 20, 10, True, 2, "volley", True, Power("sting", damage=D4), 18, 3, True,
    "move", False, True, ("piercing", "cold iron"), (ExtraDamage(D4, "fire"), ExtraDamage(D4)),
    touch=True,
)  # fmt: skip
MOULD = StatBlock(
    "Mould king", 40, 17, (BARB,), 0, 0, "large", 7, "1/2", {"str": 18, "con": 0},
    ("wis", "str"), ("cha",), 0, 250, "crown", "face", POWERS, ("web", "fire"),
    D20Stats(0, 5, -1, 0), True, ("dagger",), "plant", 0, True,
    {key: trait_text(key, trait.example) for key, trait in TRAITS.items()}, 40, 20, 15, 5, 0, 0,
    (Reminder("Smell", "Damp.\nVery damp.", True),), "Hates salt.\n\tAnd song.", {"con": 2},
    crop=Crop(30, 40, 50),
)  # fmt: skip
WOLF = StatBlock("Wolf", 9, 12, (Attack("bite", 2, D4),), emblem="wolf")


@pytest.fixture
def window():
    with Window(Screen(), HALF_SIZE) as opened:
        yield opened


def edit(window, stats=WOLF, rules="siege"):
    done = []
    window.app.push(FigureForm(rules, stats, {}, lambda stats, _: done.append(stats)))
    window.send()
    return done


def use(window, *steps):
    """Each is a label to click, or a label and what to type under it."""
    for step in steps:
        label, *typed = step.split("=")
        if label:
            window.click(label)
        for text in typed:
            window.send(window.event(pygame.TEXTINPUT, text=text))


def unused(usual, *examples):
    return {k for k, v in asdict(usual).items() if all(getattr(e, k) == v for e in examples)}


def test_the_made_up_block_uses_every_field():
    assert unused(StatBlock("", 1, 1), MOULD) == {"origin"}
    assert not unused(Attack("", 0, D4), BARB)
    assert not unused(Power(""), *POWERS, SPORES.also)
    assert unused(Effect(""), ROT) == {"rounds", "clock", "since", "against", "source"}


@pytest.mark.parametrize("rules", RULES)
def test_nothing_is_lost_whether_or_not_its_fields_are_typed_again(rules):
    armoury = bundled_armoury()
    bare = StatBlock("Post", 1, 10)
    for stats in (MOULD, replace(MOULD, cr=None), bare, *armoury.catalogues[rules].units.values()):
        assert StatEntries(stats, rules, HouseRules()).read() == stats
        assert retyped(stats, rules) == stats
    for power in armoury.powers.values():
        assert retyped_power(power, rules) == power


def test_every_form_can_be_opened_and_closed_on_it_with_no_change(window):
    done = edit(window, MOULD, "d20")
    use(window, "More…", "Edit: a hit carries", "Done", "Done", "Saves and more")
    use(window, f"Traits ({len(TRAITS)})", "Notes (2)", "Edit Smell", "Done", "Powers (4)")
    use(window, "Edit spores", "Lasting effect", "Limits and more", "Edit: at the same time")
    use(window, "Done", "Done", "Done")
    assert done == [MOULD] and not written_powers()


def test_it_comes_back_whole_from_a_file():
    stats = replace(MOULD, picture="")
    keep([Addition(typed_whole(dict.fromkeys(RULES, stats)))])
    assert load_own_bestiary()["my-mould-king"].blocks["d20"] == stats


def test_d20_saves_that_are_left_empty_are_worked_out(window):
    done = edit(window, replace(WOLF, level=6), "d20")
    use(window, "Saves and more", "Will=+9", "Fly (ft)=50", "Touch AC=11", "Fire", "Done")
    changes = {"d20": D20Stats(4, 2, 2, 9), "fly": 50, "touch_ac": 11, "immune": ("fire",)}
    assert done == [replace(WOLF, level=6, **changes)]


def test_a_siege_save_follows_its_grade_or_is_typed(window):
    done = edit(window)
    use(window, "Saves and more", "Neither", "Prime", "Con needs=9", "Done")
    needs = [roll_needed(HouseRules(), done[0], key) for key in ("cha", "con", "str")]
    assert needs == [12, 9, 18]


def test_a_third_semi_prime_is_refused(window):
    done = edit(window, replace(WOLF, semi_primes=("str", "dex")))
    use(window, "Saves and more", "Neither", "Semi-Prime", "Done")
    assert not done and window.shows("At most 2")


def test_a_trait_is_found_by_its_meaning_and_a_wrong_one_is_shown_from_any_page(window):
    done = edit(window)
    use(window, "Traits", "Add a trait…", "=knock it out")
    assert window.shows("Such as 5/fire, acid") and not window.shows("Blindsight")
    use(window, "Choose", "=lots", "Basics", "Done")
    assert not done and window.shows("Regeneration: write") and window.shows("Add a trait…")
    use(window, "=2/acid", "Add a trait…", "=pounce", "Choose", "Done")
    assert done[0].traits == {"regeneration": "2/acid", "pounce": "yes"}


def test_an_attacks_details_a_reminder_and_notes_are_typed(window):
    done = edit(window)
    use(window, "More…", "=Silver, piercing", "Extra damage=1d4 cold", "Critical from=19")
    use(window, "Add: a hit carries", "Start from…", "=venom", "Choose", "Done", "Done")
    use(window, "Notes", "=Limps.", "Add a reminder…", "=Howl")
    window.key("Tab")
    use(window, "=Calls the pack.", "Done", "Done")
    bite = replace(
        WOLF.attacks[0], types=("silver", "piercing"), extra=(ExtraDamage(D4, "cold"),), threat=19,
        power=bundled_armoury().powers["venom"],
    )  # fmt: skip
    howl = Reminder("Howl", "Calls the pack.")
    assert done == [replace(WOLF, attacks=(bite,), notes="Limps.", reminders=(howl,))]


def test_a_written_power_says_what_it_does_and_is_offered_for_the_next_figure(window):
    done = edit(window)
    use(window, "Powers", "Write a power…", "=Howl", "Done")
    assert window.shows("It does nothing")
    use(window, "Damage=1d4", "One figure", "Cone", "Size (ft)=15", "Uses=2")
    assert window.shows("15 ft cone: 1d4 damage, no save.")
    use(window, "Done", "Done")
    howl = Power("Howl", area="cone", size=15, damage=D4, uses=2)
    again = edit(window)
    use(window, "Powers", "Choose powers…", "Howl", "Done", "Done")
    assert done == again == [replace(WOLF, powers=(howl,))]
    edit(window)
    use(window, "Powers", "Choose powers…", "Stop offering Howl")
    assert not written_powers() and "Howl" not in window.texts()


def test_changing_a_bundled_power_touches_one_figure_and_two_cannot_share_a_name(window):
    heal, ward = (bundled_armoury().powers[key] for key in ("heal", "ward"))
    done = edit(window, replace(WOLF, powers=(heal, ward)))
    use(window, "Powers (2)", "Edit heal", "=Ward", "Healing=1d4", "Done")
    assert window.shows("already has Ward")
    use(window, "Name=heal", "Done", "Done")
    assert done[0].powers == (replace(heal, healing=D4), ward) and not written_powers()


def test_a_written_power_replaces_its_namesake_and_a_broken_list_is_left_alone(window):
    for power in (*POWERS, replace(SPORES, dc=20)):
        keep_power(power)
    assert list(written_powers().values()) == [replace(SPORES, dc=20), *POWERS[:0:-1]]
    (path := user_folder() / "written-powers.toml").write_text("[[power")
    done = edit(window)
    use(window, "Powers", "Write a power…", "=Lick", "Healing=1d4", "Done", "Done")
    assert done[0].powers == (Power("Lick", healing=D4),) and path.read_text() == "[[power"


@pytest.mark.parametrize(("name", "worn"), [("Wren", "Wren"), ("Old knight", "helm")])
def test_a_new_character_wears_its_initial_unless_its_name_suggests_an_emblem(window, name, worn):
    done = edit(window, None)
    use(window, f"={name}", "Hit points=9", "AC=12", "Done")
    [stats] = done
    assert token_of(stats, 0, {}).emblem == (stats.emblem or stats.name) == worn
