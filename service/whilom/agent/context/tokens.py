"""Counts tokens without a tokenizer, since callers' models differ. It errs high, as docs/measurements.md shows."""

import regex

# Tokenizers take a common word whole, with the space before it; up to three digits; and one or two signs.
_PIECE = regex.compile(r"[A-Z]?[a-z]{1,8}|[A-Z]{1,3}| ?[0-9]{1,3}|\n|[^\x00-\x7f]+|[!-/:-@\[-`{-~]|[^ ]| {2,8}")
# Long runs of letters and digits, such as keys and hashes, are no words, and fall apart.
_OPAQUE = regex.compile(r"\b(?=[a-zA-Z]*+[0-9])(?=[0-9]*+[a-zA-Z])[a-zA-Z0-9]{8,}")
_BYTES_BEYOND_ASCII = 2.5


def count_tokens(text: str) -> int:
    count = sum(len(each) // 6 for each in _OPAQUE.findall(text))
    for piece in _PIECE.findall(text):
        if not piece.isascii():
            count += 1 + int(len(piece.encode()) / _BYTES_BEYOND_ASCII)
        else:
            count += 2 if piece[0] == " " and piece[-1].isdigit() else 1
    return count
