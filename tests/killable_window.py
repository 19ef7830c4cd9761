"""A window on the start screen that can be killed or quit, and then is launched again."""

import pygame

from game.ui.screens.battle.autosave import AutosaveFeature
from game.ui.screens.start.screen import StartScreen
from tests.battle_window import BattleWindow

CONTINUE = "Continue where you left off"


class KillableWindow(BattleWindow):
    def __init__(self):
        super().__init__(StartScreen())

    def kill(self):
        """No screen hears of it, and only the locks are let go, as the system would."""
        for screen in self.app.screens:
            features = (
                feature
                for feature in getattr(screen, "features", ())
                if type(feature) is AutosaveFeature
            )
            for saver in (
                *(feature.saver for feature in features),
                getattr(screen, "_autosaver", None),
            ):
                if saver and saver.journal:
                    saver.journal.release()
        self.close()

    def crash(self):
        self.kill()
        self.__init__()

    def quit(self, *presses):
        self.send(self.event(pygame.QUIT))
        self.press(*presses)
        assert not self.app.running, self.texts()
        self.close()
        self.__init__()

    def press(self, *labels):
        for label in labels:
            self.click(label)

    def name_the_file(self, name):
        self.key("Ctrl+A")
        self.type(name)
        self.key("Enter")
