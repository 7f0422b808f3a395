"""The help pages' Markdown, as the blocks that are translated and drawn one by one."""

from typing import NamedTuple


class Block(NamedTuple):
    marker: str
    """`#`, `##`, `-`, or nothing for a paragraph."""
    words: str


def page_blocks(text: str) -> list[Block]:
    blocks = [block.split() for block in text.replace("\n- ", "\n\n- ").split("\n\n") if block.strip()]
    return [
        Block(words[0], " ".join(words[1:])) if words[0] in ("#", "##", "-") else Block("", " ".join(words))
        for words in blocks
    ]
