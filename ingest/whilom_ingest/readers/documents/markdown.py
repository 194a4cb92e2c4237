"""Markdown, read as the HTML that it stands for."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from whilom_ingest.readers.documents.document import Properties, document, starts_item
from whilom_ingest.readers.documents.web import html_content
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_DATE_KEYS = "modified updated lastmod last_modified last_modified_at last_updated date created published".split()
_TAG = re.compile(r"\s*</?([a-zA-Z][\w-]*)(?=[\s/>])")
_INLINE_TAGS = set(
    "a abbr b br code del em font i img ins kbd mark picture s small source span strong sub sup u".split()
)
_BLOCK_TAGS = {*block_names, "pre", "script", "style"} - {"title"}
_FOOTNOTE = re.compile(r"^(\[\^[^\]\s]{1,50}\]):", re.MULTILINE)


def read_markdown(file: File) -> Iterator[Item]:
    fields, body = _front_matter(file.text())
    # A footnote of one word would pass for the address of a link, which is not shown.
    blocks, _ = html_content(_parser().render(_FOOTNOTE.sub(r"\n\1 ", body)))
    dates = [fields.pop(key) for key in _DATE_KEYS if key in fields]
    properties = Properties(fields.get("title", ""), fields.pop("author", "") or fields.pop("authors", ""), dates)
    if blocks:
        fields.pop("title", None)
    others = "\n".join(f"{key}: {value}" for key, value in fields.items() if value)
    yield from document(file, "markdown", [others, *blocks], properties)


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """What is not YAML fields stays in the text. Values are kept as they are spelled."""
    if not (match := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        root = yaml.compose(match[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        root = None
    if not isinstance(root, yaml.MappingNode):
        return {}, f"{match[1]}\n\n{text[match.end() :]}"
    fields = {_spelled(key, match[1]).lower(): _spelled(value, match[1]) for key, value in root.value}
    return fields, text[match.end() :]


def _spelled(node: yaml.Node, source: str) -> str:
    if isinstance(node, yaml.ScalarNode):
        return str(node.value)
    if all(isinstance(each, yaml.ScalarNode) for each in node.value):
        return ", ".join(dict.fromkeys(each.value for each in node.value))
    return " ".join(source[node.start_mark.index : node.end_mark.index].split())


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
    parser.add_render_rule("softbreak", _line_break)
    parser.add_render_rule("html_inline", _tag_or_text)
    parser.add_render_rule("html_block", _tag_or_text)
    return parser


def _line_break(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    return "<br>" if starts_item("".join(token.content for token in tokens[index + 1 : index + 6])) else " "


def _tag_or_text(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """People write `List<Order>` and `<your name>` as words, which a browser would hide."""
    token = tokens[index]
    tag = _TAG.match(token.content)
    if not tag or tag[1].lower() in _INLINE_TAGS or (token.block and tag[1].lower() in _BLOCK_TAGS):
        return token.content
    return f"<p>{escape(token.content)}</p>" if token.block else escape(token.content)
