"""Writes an edited XML tree, in the text that it was read from wherever that still holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from game.files.decoding import WINDOWS, encoded_like, exact_text, newline_of
from game.files.maps.tiled.documents import code_page_of, xml_text

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<![^>]*+>|<((?:[^>"']++|"[^"]*+"|'[^']*+')*+)>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(\s++([^\s=]++)\s*+=\s*+)(?:"[^"]*+"|'[^']*+')""")
_IN_ATTRIBUTES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


@dataclass(slots=True)
class _AsRead:
    tag: str
    attributes: dict[str, str]
    before: str
    """The text and comments since the tag before."""
    start: str
    end: str = ""
    """With the text before it. Empty for a tag that closes itself."""


class XmlSource:
    """The text of `root`, which was read from `content` if any. Make it before editing `root`."""

    def __init__(self, root: Element, content: bytes = b"") -> None:
        self._root, self._content = root, content
        self._code_page = code_page_of(content)
        text = exact_text(content, self._code_page)
        self._newline = newline_of(text)
        self._read: dict[Element, _AsRead] = {}
        nodes, unclosed, done = root.iter(), list[_AsRead](), 0
        for match in _MARKUP.finditer(text):
            if not match[1]:
                continue
            if match[1].startswith("/"):
                unclosed.pop().end = text[done : match.end()]
            else:
                node = next(nodes)
                read = _AsRead(node.tag, dict(node.attrib), text[done : match.start()], match[0])
                self._read[node] = read
                unclosed += [] if match[1].endswith("/") else [read]
            done = match.end()
        self._last = text[done:] if content else "\n"

    def holds(self, node: Element) -> bool:
        return node in self._read

    def edited(self) -> bytes:
        first = self._read[self._root].before if self._content else _DECLARATION
        text = "".join((first, *self._pieces(self._root, ""), self._last))
        return encoded_like(self._content, text, self._code_page)

    def _pieces(self, node: Element, indent: str) -> Iterator[str]:
        read = self._read.get(node)
        if read and read.tag == node.tag:
            start, end = self._start(node, read), read.end
        else:
            start = f"<{node.tag}{self._attributes(node.attrib)}/>"
            end, read = "", None
        text = node.text if not read and not len(node) else None
        if not end and (len(node) or text):
            start = start[:-2].rstrip() + ">" + self._escaped(text or "", {})
            end = ("" if text else self._newline + indent) + f"</{node.tag}>"
        yield start
        for child in node:
            known = self._read.get(child)
            yield known.before if known else f"{self._newline}{indent} "
            yield from self._pieces(child, indent + " ")
        yield end

    def _start(self, node: Element, read: _AsRead) -> str:
        old, new = read.attributes, node.attrib
        if old == new:
            return read.start

        def updated(match: re.Match[str]) -> str:
            if old.get(name := match[2].lower()) == new.get(name):
                return match[0]
            return f'{match[1]}"{self._escaped(new[name], _IN_ATTRIBUTES)}"' if name in new else ""

        start = _ATTRIBUTE.sub(updated, read.start)
        stop = len(start.rstrip("/> \t\r\n"))
        added = {name: value for name, value in new.items() if name not in old}
        return start[:stop] + self._attributes(added) + start[stop:]

    def _attributes(self, values: dict[str, str]) -> str:
        return "".join(f' {k}="{self._escaped(v, _IN_ATTRIBUTES)}"' for k, v in values.items())

    def _escaped(self, text: str, more: dict[str, str]) -> str:
        text = escape(xml_text(text), more)
        is_unicode = self._code_page == WINDOWS
        return text if is_unicode else text.encode("ascii", "xmlcharrefreplace").decode()
