"""JSON or YAML that holds patterns: an exact question, or a procedure."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml

from whilom.domain.definitions import explaining_syntax, read_yaml
from whilom.domain.errors import invalid
from whilom.domain.forms import without_repeats

# YAML has its own use for the ? of a variable, and for the punctuation inside a pattern's or function's brackets.
# While it is parsed, they are stood in for by code points that Unicode keeps out of all text.
_SIGNS, _STAND_INS = "?:,[]#", "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5"
_HIDE, _SHOW = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)
_HIDDEN = re.compile(r"\?(?=[\w?])|\((?:[^()\n]|\([^()\n]*\))*\)")


def read_query(content: bytes) -> dict[str, Any]:
    """Its fields, not yet checked. A list alone is the patterns."""
    if not (fields := read_with_patterns(content)):
        raise invalid("the file is empty; list the query's patterns in it")
    return fields if isinstance(fields, dict) else {"patterns": fields}


def read_with_patterns(content: bytes) -> Any:
    with explaining_syntax():
        parsed = _parsed(content.decode(json.detect_encoding(content)))
        # Both can spell half a surrogate pair, which nothing can store.
        json.dumps(parsed, ensure_ascii=False).encode()
        return parsed


def _parsed(text: str) -> Any:
    # YAML reads most JSON too, but not JSON that is indented with tabs.
    with suppress(ValueError):
        return json.loads(text, parse_float=str, parse_constant=str, object_pairs_hook=without_repeats)
    hidden = _HIDDEN.sub(lambda found: found[0].translate(_HIDE), text)
    if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(hidden, yaml.BaseLoader)):
        raise invalid("YAML aliases are not taken; write it out, and put text that starts with * in quotes")
    return _shown(read_yaml(hidden.encode()))


def _shown(parsed: Any) -> Any:
    if isinstance(parsed, dict):
        return {_shown(name): _shown(each) for name, each in parsed.items()}
    if isinstance(parsed, list):
        return list(map(_shown, parsed))
    return parsed.translate(_SHOW) if isinstance(parsed, str) else parsed
