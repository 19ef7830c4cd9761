"""A user who works at random in two copies of the program, and knows what is owed to them."""

import os
import re
from itertools import count, product

import pygame

from game.files.autosaves.store import KEPT, Autosave
from game.files.folders import user_folder
from game.files.opening import open_file
from game.files.saves import Seat
from game.files.units.armoury import bundled_armoury
from game.grid.cells import Cell
from game.rules.commands import CallOff
from game.ui.kit.dialogs import Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.routes import opening
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editor.screen import Editor
from game.ui.screens.start.screen import StartScreen
from tests.killable_window import CONTINUE, KillableWindow
from tests.ui.lost_work import marks

WIDTH, HEIGHT = 14, 12
MAP = f"""<map orientation="orthogonal" width="{WIDTH}" height="{HEIGHT}" tilewidth="10"
tileheight="10"></map>"""
SCENARIO = 'map = "keep.tmx"\n[house_rules]\nfighting_withdrawal = false\nfly_by = false\n'
FIGURE = '\n[[figure]]\nname = "{}"\nside = "{}"\nat = "{}"\nhp = 500\nac = 10\n'
GROUND = (
    '<objectgroup><object type="difficult" x="{}" y="{}" width="{}" height="{}"/></objectgroup>'
)
PEOPLE = {"heroes": Seat(), "orcs": Seat()}
NAMES = ("keep", "ruin")
"""Few, so that saves collide."""


class User:
    def __init__(self, rng):
        self.rng, self.told = rng, []
        for folder in ("scenarios", "bands"):
            (user_folder() / folder).mkdir(parents=True)
        figures = FIGURE.format("Ada", "heroes", "A1") + FIGURE.format("Grub", "orcs", "N1")
        (user_folder() / "scenarios/keep.tmx").write_text(MAP)
        (user_folder() / "scenarios/keep.toml").write_text(SCENARIO + figures)
        (user_folder() / "cellar.tmx").write_text(MAP)
        (user_folder() / "cellar.toml").write_text(SCENARIO.replace("keep", "cellar") + figures)
        (user_folder() / "bands/keep.toml").write_text('[[figure]]\nunit = "orc"\n')
        self._cells = (Cell(x, y) for y, x in product(range(2, HEIGHT), range(WIDTH)))
        creatures = bundled_armoury().catalogues["siege"].units.values()
        self._creatures = (each.name.lower() for each in creatures if each.name != "Orc")
        self._numbers = count()
        self.windows = [KillableWindow(), KillableWindow()]
        self.window = self.windows[0]
        self.owed = set()
        self.thrown_away = set()
        """Still owed, until a month has passed."""
        self.newest = None
        """The screen that was worked in last, while its work is the thing to continue."""
        self.pressed = []
        self.documents = marks.of_documents()

    def close(self):
        for window in self.windows:
            window.kill()

    # One step, and what must hold after it

    def step(self):
        if self.rng.random() < 0.25:
            self.window = self.rng.choice(self.windows)
            self.window.app.redraw()
        self.window.wait(1)
        self.answer()
        kinds = (StartScreen, BattleScreen, Editor, Builder)
        habits = next(HABITS[kind] for kind in kinds if isinstance(self.window.app.top, kind))
        habits = habits | HABITS[None]
        (deed,) = self.rng.choices(list(habits), list(habits.values()))
        self.pressed = [deed.__name__]
        self.told.append((self.windows.index(self.window), self.pressed))
        screens = self._screens()
        deed(self)
        self.answer()
        self._note_closed(screens)
        self._check(deed)

    def _screens(self):
        screens = (screen for window in self.windows for screen in window.app.screens)
        return [screen for screen in screens if marks.of_screen(screen) is not None]

    def _note_closed(self, screens):
        for screen in (each for each in screens if each not in self._screens()):
            match = getattr(screen, "match", None)
            if self.pressed[0] == "be_killed" or (match and match.gm):
                continue
            if match and match.state.outcome:
                self.owed -= marks.of_screen(screen)
            elif "Don't save" in self.pressed:
                self.thrown_away |= marks.of_screen(screen)

    def _check(self, deed):
        before, after = self.documents, marks.of_documents()
        self.documents = after
        if not {"Replace", "Delete"} & set(self.pressed):
            for path, held in before.items():
                assert held <= after.get(path, set()), f"{path.name} lost work, unasked"
            if deed is User.save or deed is User.save_as:
                changed = [p.name for p in before if p.suffix == ".toml" and before[p] != after[p]]
                assert len(changed) < 2, f"one save changed {changed}, unasked"
        in_hand = set().union(*after.values(), *map(marks.of_screen, self._screens()))
        self.owed |= in_hand
        self.thrown_away -= in_hand
        lost = self.owed - in_hand - marks.under_autosaves()
        assert not lost, f"work cannot be got back: {sorted(lost)}"

    def answer(self):
        """Every question, mostly with the button that Enter would press."""
        window, rng = self.window, self.rng
        while window.app.running and (top := window.app.top).overlay:
            assert getattr(top, "title", "") != "That file cannot be used", top.message
            if isinstance(top, FileBrowser):
                assert not top.error
                name = rng.choice([None, *NAMES])
                self.pressed.append(f"named {name}")
                window.name_the_file(name) if name else window.key("Enter")
            elif isinstance(top, Confirm):
                odds = [{"primary": 4, "danger": 3}.get(each.style, 1) for each in top._answers]
                (chosen,) = rng.choices(top._answers, odds)
                self.press(chosen.label)
            else:
                window.key("Esc")

    def press(self, label):
        self.pressed.append(label)
        self.window.click(label)

    def _turn_to(self, screen):
        self.newest = screen if screen is self.newest else None

    # Anywhere

    def be_killed(self):
        self._launch_again(self.window.crash)

    def quit(self):
        self.window.send(self.window.event(pygame.QUIT))
        self.answer()
        is_offered = isinstance(self.newest, BattleScreen) and self.newest.match.path
        if not is_offered or {"Don't save", "Replace", "Cancel"} & set(self.pressed):
            self.newest = None
        if not self.window.app.running:
            self._launch_again(self.window.crash)

    def _launch_again(self, end):
        """The offer must lead to the newest work, if this copy had it and it is unfinished."""
        newest = self.newest if self.newest and self.newest.app is self.window.app else None
        end()
        if newest and not (isinstance(newest, BattleScreen) and newest.match.state.outcome):
            self.press(CONTINUE)
            got = marks.of_screen(self.window.app.top)
            assert got == marks.of_screen(newest), "the offer is not the newest work"
            if self.rng.random() < 0.7:
                self.pressed.append("killed again")
                self.window.crash()
        self.newest = None

    def edit_elsewhere(self):
        """A map in Tiled, or a scenario or a band in a text editor."""
        path = self.rng.choice([each for each in self.documents if each.suffix != ".battle"])
        text = path.read_text()
        if path.suffix == ".tmx":
            size, cell = int(re.search(r'tilewidth="(\d+)"', text)[1]), next(self._cells)
            text = text.replace("</map>", GROUND.format(cell.x * size, cell.y * size, size, size))
            text += "</map>"
        elif path.parent.name == "bands":
            text += f'\n[[figure]]\nunit = "{next(self._creatures)}"\n'
        else:
            text += FIGURE.format(f"Typed{next(self._numbers)}", "orcs", next(self._cells))
        path.write_text(text)
        self.pressed.append(path.name)
        self.newest = None

    def let_a_month_pass(self):
        for path in user_folder().rglob("*"):
            os.utime(path, (0, path.stat().st_mtime - 40 * 86400))
        self.owed -= self.thrown_away
        self.newest = None

    # On the start screen

    def _one_of(self, folder, suffix):
        path = self.rng.choice(marks.files(folder, suffix) or [None])
        self.pressed.append(path and path.name)
        self.newest = None
        return path

    def fight(self, gm=None):
        gm = self.rng.random() < 0.5 if gm is None else gm
        opening.fight(self.window.app, open_file(self._one_of("scenarios", ".toml")), PEOPLE, gm)
        self.window.send()

    def fight_and_save(self):
        self.fight()
        self.play()
        self.save()

    def practise_all_day(self):
        for _ in range(KEPT + 1):
            opening.fight(self.window.app, open_file(marks.files("scenarios", ".toml")[0]), PEOPLE)
            self.window.match.give(CallOff())
            self.window.screen.close()
        self.window.send()
        self.newest = None

    def edit(self):
        opening.edit(self.window.app, open_file(self._one_of("scenarios", ".toml")))
        self.window.send()

    def build(self):
        self.window.drop(self._one_of("bands", ".toml"))

    def open_a_save(self):
        if path := self._one_of("saves", ".battle"):
            self.window.drop(path)

    def _offer(self, label):
        if any(hit.label == label for hit in self.window.app.frame.hits):
            self.press(label)
            self.newest = None

    def take_the_offer(self):
        self._offer(CONTINUE)

    def put_the_offer_off(self):
        self._offer("Not now")

    def delete_a_save(self):
        if marks.files("saves", ".battle"):
            self.window.press("Saved battles", "Delete…")
            self.answer()
            gone = (held for path, held in self.documents.items() if not path.exists())
            self.thrown_away = self.thrown_away.union(*gone)
            self.newest = None

    def get_something_back(self):
        """What the list brings back must be all that the check took its row to hold."""
        window = self.window
        window.click("Autosaves")
        shelf = window.app.top
        if not shelf._listed:
            return
        chosen = shelf._listed[place := self.rng.randrange(len(shelf._listed))]
        shelf._listed = shelf._listed[place:]  # As good as scrolling to it.
        window.app.redraw()
        window.send()
        button = next(hit for hit in window.app.frame.hits if hit.label in ("Open", "Restore"))
        self.pressed.append(button.label)
        self.newest = None
        if isinstance(chosen, Autosave):
            wanted = marks.of_autosave(chosen)
            window.click(button.rect.center)
            assert marks.of_screen(window.app.top) == wanted
        else:
            wanted = marks.of_version(chosen)
            window.click(button.rect.center)
            self.answer()
            is_back = any(wanted <= held for held in marks.of_documents().values())
            assert is_back or "Cancel" in self.pressed, "a version was not restored"

    # In a battle, the editor or the builder

    def save(self):
        self._turn_to(self.window.app.top)
        self.window.key("Ctrl+S")
        self._after_saving()

    def save_as(self):
        self._turn_to(self.window.app.top)
        self.window.key("Ctrl+Shift+S")
        self._after_saving()

    def _after_saving(self):
        if not isinstance(self.newest, BattleScreen):
            self.newest = None

    def leave(self):
        if isinstance(self.window.app.top, BattleScreen):
            self.window.press("Menu", "Leave the battle")
        else:
            self.window.click("Back")
        self.newest = None

    def play(self):
        window, screen = self.window, self.window.app.top
        before = marks.of_screen(screen), window.match.battle.cursor
        for _ in range(self.rng.randint(1, 3)):
            if window.state.turn and self.rng.random() < 0.5:
                window.click(f"@{Cell(self.rng.randrange(WIDTH), self.rng.randrange(2))}")
            window.key("Space")
            window.wait(5)
            self.answer()
        if (marks.of_screen(screen), window.match.battle.cursor) != before:
            self.newest = screen

    def look_back_and_slip(self):
        self._turn_to(self.window.app.top)
        for _ in range(self.rng.randint(1, 4)):
            self.window.key("Ctrl+Z")
        self.play()

    def return_to_abandoned_play(self):
        battle = self.window.match.battle
        if lines := battle.abandoned():
            self.window.key("Ctrl+Shift+R")
            for _ in range(place := self.rng.randrange(len(lines))):
                self.window.key("Down")
            self.press("Return to it")
            assert battle.records[: battle.cursor] == lines[place].records
            self.newest = self.window.screen

    def finish_and_go(self):
        """From the result, by its button or by closing the window."""
        if not self.window.state.turn:
            return
        self.window.press("Menu", "Call it a draw")
        self.owed |= marks.of_screen(self.window.screen)
        self.window.settle()
        self.newest = None
        if self.window.app.top.overlay:
            self.press("Leave") if self.rng.random() < 0.5 else self.quit()

    def go_to_another_map(self):
        window, screen = self.window, self.window.app.top
        if not window.match.gm or window.state.outcome:
            return
        if window.state.round:
            window.press("Menu", "End the fight")
        before = window.state.map
        if window.state.elsewhere:
            window.key("Ctrl+B")
        else:
            window.drop(user_folder() / "cellar.toml")
        window.key("Enter")
        assert window.state.map != before
        self.newest = screen

    def paint(self):
        window, context = self.window, self.window.app.top.context
        window.key("G")
        window.wait(1)
        window.click(
            context.camera.to_screen(context.terrain.grid.centre(cell := next(self._cells)))
        )
        assert context.terrain.ground_at(cell)
        self.newest = window.app.top

    def add_a_figure(self):
        window, context = self.window, self.window.app.top.context
        window.key("M")
        window.key("C")
        for text in (name := f"drawn{next(self._numbers)}", "500", "15"):
            window.send(window.event(pygame.TEXTINPUT, text=text))
            window.key("Tab")
        window.key("Enter")
        window.wait(1)
        window.click(context.camera.to_screen(context.terrain.grid.centre(next(self._cells))))
        assert ("figure", name) in marks.of_screen(window.app.top)
        window.key("G")
        self.newest = window.app.top

    def hire(self):
        before = self.window.app.top.band
        self.window.press("Add units")
        self.window.key("Ctrl+A")
        self.window.send(self.window.event(pygame.TEXTINPUT, text=next(self._creatures)))
        self.window.key("Enter")
        assert self.window.app.top.band != before
        self.newest = self.window.app.top


_SAVING = {User.save: 5, User.save_as: 2, User.leave: 3}
HABITS = {
    None: {User.be_killed: 2, User.quit: 1.5, User.edit_elsewhere: 1.5, User.let_a_month_pass: 0.5},
    StartScreen: {
        User.fight: 2, User.fight_and_save: 2, User.edit: 5, User.build: 3, User.open_a_save: 6,
        User.take_the_offer: 2, User.put_the_offer_off: 2, User.get_something_back: 4,
        User.delete_a_save: 0.7, User.practise_all_day: 1,
    },
    BattleScreen: {
        User.play: 5, User.look_back_and_slip: 3, User.return_to_abandoned_play: 2,
        User.finish_and_go: 2, User.go_to_another_map: 2, **_SAVING,
    },
    Editor: {User.paint: 5, User.add_a_figure: 2, **_SAVING},
    Builder: {User.hire: 5, **_SAVING},
}  # fmt: skip
