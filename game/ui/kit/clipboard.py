"""The system's clipboard."""

import pygame


def clipboard_text() -> str:
    """With plain line ends, which SDL leaves as they were copied. Empty if it holds no text."""
    try:
        text = pygame.scrap.get_text()
    except pygame.error:
        return ""
    except UnicodeDecodeError as error:
        # Under X11, the program that was copied from may hand over any bytes.
        text = error.object.decode(errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
