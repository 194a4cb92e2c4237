"""Parses a text sentence by sentence, after hiding from the parser what is known to mislead it.

Dates, hyphenated words, labels such as "Pump 17" and the subjects of rules each become one token, and the parser
sees an everyday word in its place. The parse is then copied back onto the real words.
"""

from collections.abc import Iterator

import regex
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans

from whilom.domain.episodes import Episode, Passage
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import Tense
from whilom_ingest.local import framing
from whilom_ingest.local.attachments import reattach
from whilom_ingest.local.brackets import blanked, without_brackets
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.foreign import is_foreign
from whilom_ingest.local.kinds import narrowed_kinds
from whilom_ingest.local.marks import Marks, is_date, is_kind, is_label
from whilom_ingest.local.regions import nest_regions
from whilom_ingest.local.repairs import repair
from whilom_ingest.local.spacing import closed_up
from whilom_ingest.redaction import MASK

_BLOCK_BREAK = regex.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*•#>]|\d+[.)] ))")
_QUOTED_LINE = regex.compile(r"\s*>")
_HYPHENATED = regex.compile(r"\b[\p{L}\d]{1,40}(?:-[\p{L}\d]{1,40})+\b|\+?\b\d{1,6}(?: \d{2,6}){2,5}\b")
_LABEL = regex.compile(r"\b(\p{Lu}\p{L}{1,40}) #?\d{1,10}\p{Lu}?\b(?![.,:/-]\d)")
_CAPITALISED = r"\p{Lu}[\p{L}-]{0,40}"
_NAME_PARTICLE = r"(?:(?:&|de[lnrs]?|d[aiou]|dos|v[ao]n|l[ae]|bin|ibn|al|y) |d')"
_JOINED_NAME = regex.compile(rf"\b{_CAPITALISED}(?: {_NAME_PARTICLE}{{1,3}}{_CAPITALISED})+")
_COMMA_IN_A_NAME = regex.compile(r",(?= (?:Jr|Sr|Inc|Ltd)\b)")
_TYPED_DASH = regex.compile(r"(?<=\p{L})--+ ?")
_MASKED = regex.compile(regex.escape(MASK))
_PREFIX = regex.compile(r"(?i)(?:co|re|ex|pre|un|sub)-(?=\p{L})")
_ANNOTATIONS: list[int | str] = ["TAG", "POS", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
_LONGEST_SENTENCE = 120
_SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")


class Parser:
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        self._language = language
        self._sentencizer = Sentencizer()
        self._dictionary = dictionary

    def sentences(self, passage: Passage) -> list[Doc]:
        """One parsed document for each English sentence."""
        quotes = [statement for sentence in self._split(passage.text) for statement in self._statements(sentence)]
        docs = [doc for quote in quotes if len(doc := self._tokenised(quote, passage.episode))]
        parses = self._language.pipe(self._disguised(doc, _stand_ins(doc)) for doc in docs)
        for doc, parse in zip(docs, parses, strict=True):
            _annotate(doc, self._reparsed(doc) if self._has_lost_its_verb(doc, parse) else parse)
            repair(doc, self._dictionary)
            reattach(doc)
            nest_regions(doc)
        return [doc for doc in docs if not is_foreign(doc, self._dictionary)]

    def _split(self, text: str) -> Iterator[str]:
        for block in _BLOCK_BREAK.split(text.encode(errors="replace").decode()):
            if _QUOTED_LINE.match(block):
                continue
            words = closed_up(" ".join(word for word in block.split() if len(word) < _LONGEST_SENTENCE))
            for sentence in self._sentencizer(self._language.make_doc(words)).sents:
                if 1 < len(sentence) <= _LONGEST_SENTENCE:
                    yield sentence.text

    def _statements(self, sentence: str) -> list[str]:
        """The parser hangs a statement on the heading or command that leads into it, so the two are parted."""
        colon = framing.COLON.search(outside := blanked(sentence))
        if not (gap := colon or framing.PAUSE.search(outside)):
            return [sentence]
        before, after = sentence[: gap.start()].strip(), sentence[gap.end() :]
        if not before or not after or framing.leaves_a_quotation_open(before):
            return [sentence]
        if not colon and not self._may_be_a_command(before):
            return [sentence]
        lead, rest = self._language.pipe([before, framing.without_contrast(after)])
        if not framing.stands_alone(rest) or not (colon or framing.is_command(lead)):
            return [sentence]
        if framing.vouches_for(lead, rest, self._dictionary):
            return [before, *self._statements(after)]
        return [before]

    def _may_be_a_command(self, words: str) -> bool:
        """Spares most sentences a second parse."""
        openings = (phrase.split()[0] for phrase in words.lower().split(",") if phrase.strip())
        return any(word == "please" or word in self._dictionary.verbs for word in openings)

    def _tokenised(self, quote: str, episode: Episode) -> Doc:
        plain = _TYPED_DASH.sub(" \N{EM DASH} ", framing.without_contrast(quote))
        sentence, asides = without_brackets(_COMMA_IN_A_NAME.sub("", plain))
        doc = self._language.make_doc(sentence)
        dates = _spans(doc, [(date.start, date.end) for date in find_dates(sentence, episode.said, Tense.PAST)])
        labels = _spans(doc, [m.span() for m in _LABEL.finditer(sentence) if m[1].lower() in self._dictionary.nouns])
        labels = [label for label in labels if not label[0].is_stop]
        wholes = _spans(doc, [m.span() for one in (_HYPHENATED, _JOINED_NAME, _MASKED) for m in one.finditer(sentence)])
        kinds = _spans(doc, narrowed_kinds(sentence, self._dictionary))
        dated, labelled, ruled = ({(span.start_char, span.text) for span in spans} for spans in (dates, labels, kinds))
        with doc.retokenize() as retokenizer:
            for span in filter_spans([*dates, *labels, *wholes, *kinds]):
                retokenizer.merge(span)
        Marks(
            quote,
            episode.author,
            is_prose=not (episode.author or episode.role),
            dates=frozenset(token.i for token in doc if (token.idx, token.text) in dated),
            labels=frozenset(token.i for token in doc if (token.idx, token.text) in labelled - dated),
            kinds=frozenset(token.i for token in doc if (token.idx, token.text) in ruled),
            asides={token.i: aside for token in doc if (aside := asides.get(token.idx + len(token)))},
        ).put_on(doc)
        return doc

    def _disguised(self, doc: Doc, words: list[str]) -> Doc:
        return Doc(self._language.vocab, words=words, spaces=[bool(token.whitespace_) for token in doc])

    def _has_lost_its_verb(self, doc: Doc, parse: Doc) -> bool:
        """In "Oren repairs clocks" the parser sees three nouns."""
        first, words = doc[0], self._dictionary
        if len(doc) < 2 or any(token.dep_ in _SUBJECTS for token in parse):
            return False
        if not first.text[0].isupper() or first.is_stop or is_date(first) or first.lower_ in words.modifiers:
            return False
        is_name = is_label(first) or parse[0].pos_ == "PROPN" or not words.knows(first.lower_)
        return is_name and bool(words.inflected_verb(doc[1].text))

    def _reparsed(self, doc: Doc) -> Doc:
        """After a pronoun, the parser cannot miss the verb."""
        parse = self._language(self._disguised(doc, ["He", *_stand_ins(doc)[1:]]))
        parse[0].tag_, parse[0].pos_ = "NNP", "PROPN"
        return parse


def _spans(doc: Doc, offsets: list[tuple[int, int]]) -> list[Span]:
    return [span for start, end in offsets if (span := doc.char_span(start, end, alignment_mode="expand"))]


def _stand_ins(doc: Doc) -> list[str]:
    return [_stand_in(token) for token in doc]


def _stand_in(token: Token) -> str:
    if is_date(token):
        return "Today" if token.i == 0 else "today"
    if is_label(token) or _JOINED_NAME.fullmatch(token.text):
        return "Smith"
    if is_kind(token):
        return "It" if any(word.text in ("needs", "requires") for word in token.doc[token.i : token.i + 3]) else "They"
    if token.text == MASK:
        return "something"
    if token.text == "i":
        return "I"
    return _PREFIX.sub("", token.text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"), count=1)


def _annotate(doc: Doc, parse: Doc) -> None:
    doc.from_array(_ANNOTATIONS, parse.to_array(_ANNOTATIONS))  # type: ignore[arg-type]
    for token in doc:
        prefix = _PREFIX.match(token.lower_)
        token.lemma_ = (prefix[0] if prefix else "") + token.lemma_.lower()
        if is_kind(token):
            token.tag_, token.pos_, token.lemma_ = "NNS", "NOUN", token.lower_
