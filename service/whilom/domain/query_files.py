"""JSON or YAML that holds patterns: an exact question, or a procedure."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

import yaml

from whilom.domain.errors import invalid, quoted
from whilom.domain.plain_yaml import read_yaml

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
    try:
        parsed = _parsed(content.decode(json.detect_encoding(content)))
        # Both can spell half a surrogate pair, which nothing can store.
        json.dumps(parsed, ensure_ascii=False).encode()
        return parsed
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise invalid(f"line {line}: neither JSON nor YAML ({error.problem}); correct it") from None
    except (yaml.YAMLError, RecursionError, UnicodeError):
        raise invalid("neither JSON nor YAML; save it as one of them, in UTF-8") from None


def _parsed(text: str) -> Any:
    # YAML reads most JSON too, but not JSON that is indented with tabs.
    with suppress(ValueError):
        return json.loads(text, parse_float=str, parse_constant=str, object_pairs_hook=_without_repeats)
    hidden = _HIDDEN.sub(lambda found: found[0].translate(_HIDE), text)
    if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(hidden, yaml.BaseLoader)):
        raise invalid("YAML aliases are not taken; write it out, and put text that starts with * in quotes")
    return _shown(read_yaml(hidden.encode()))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise invalid(f"{quoted(repeated[0])} is given twice; keep one, with a list")
    return dict(pairs)


def _shown(parsed: Any) -> Any:
    if isinstance(parsed, dict):
        return {_shown(name): _shown(each) for name, each in parsed.items()}
    if isinstance(parsed, list):
        return list(map(_shown, parsed))
    return parsed.translate(_SHOW) if isinstance(parsed, str) else parsed
