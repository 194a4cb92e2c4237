"""Parses a text sentence by sentence, after hiding from the parser what is known to mislead it.

Dates, hyphenated words and labels such as "Pump 17" each become one token, and the parser sees an everyday
word in its place. The parse is then copied back onto the real words.
"""

from collections.abc import Iterator

import regex
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span, Token
from spacy.util import filter_spans

from whilom.domain.moments import Moment
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import Tense
from whilom_ingest.local import framing
from whilom_ingest.local.dictionary import Dictionary
from whilom_ingest.local.repairs import repair

_DATES, _LABELS, _QUOTE = "dates", "labels", "quote"
_BLOCK_BREAK = regex.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*•#>]|\d+[.)] ))")
_QUOTED_LINE = regex.compile(r"\s*>")
_HYPHENATED = regex.compile(r"\b[\p{L}\d]{1,40}(?:-[\p{L}\d]{1,40})+\b|\+?\b\d{1,6}(?: \d{2,6}){2,5}\b")
_LABEL = regex.compile(r"\b(\p{Lu}\p{L}{1,40}) #?\d{1,10}\p{Lu}?\b(?![.,:/-]\d)")
_PREFIX = regex.compile(r"(?i)(?:co|re|ex|pre|un|sub)-(?=\p{L})")
_ANNOTATIONS: list[int | str] = ["TAG", "POS", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
_LONGEST_SENTENCE = 120
_SUBJECTS = ("nsubj", "nsubjpass", "expl", "csubj")


def is_date(token: Token) -> bool:
    return token.i in token.doc.user_data[_DATES]


def is_label(token: Token) -> bool:
    return token.i in token.doc.user_data[_LABELS]


def quote_of(sentence: Doc) -> str:
    """The source's own words, with any that were kept from the parser."""
    return str(sentence.user_data[_QUOTE])


class Parser:
    def __init__(self, language: Language, dictionary: Dictionary) -> None:
        self._language = language
        self._sentencizer = Sentencizer()
        self._dictionary = dictionary

    def sentences(self, text: str, said: Moment) -> list[Doc]:
        """One parsed document for each sentence."""
        quotes = [statement for sentence in self._split(text) for statement in self._statements(sentence)]
        docs = [self._tokenised(framing.without_contrast(quote), said) for quote in quotes]
        parses = self._language.pipe(self._disguised(doc, _stand_ins(doc)) for doc in docs)
        for doc, parse, quote in zip(docs, parses, quotes, strict=True):
            doc.user_data[_QUOTE] = quote
            _annotate(doc, self._reparsed(doc) if self._has_lost_its_verb(doc, parse) else parse)
            repair(doc, self._dictionary)
            _free_opening_date(doc)
        return docs

    def _split(self, text: str) -> Iterator[str]:
        for block in _BLOCK_BREAK.split(text.encode(errors="replace").decode()):
            if _QUOTED_LINE.match(block):
                continue
            words = " ".join(word for word in block.split() if len(word) < _LONGEST_SENTENCE)
            for sentence in self._sentencizer(self._language.make_doc(words)).sents:
                if 1 < len(sentence) <= _LONGEST_SENTENCE:
                    yield sentence.text

    def _statements(self, sentence: str) -> list[str]:
        """The parser hangs a statement on the heading or command that leads into it, so the two are parted."""
        colon = framing.COLON.search(sentence)
        if not (gap := colon or framing.PAUSE.search(sentence)):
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

    def _tokenised(self, sentence: str, said: Moment) -> Doc:
        doc = self._language.make_doc(sentence)
        dates = _spans(doc, [(date.start, date.end) for date in find_dates(sentence, said, Tense.PAST)])
        labels = _spans(doc, [m.span() for m in _LABEL.finditer(sentence) if m[1].lower() in self._dictionary.nouns])
        labels = [label for label in labels if not label[0].is_stop]
        compounds = _spans(doc, [match.span() for match in _HYPHENATED.finditer(sentence)])
        starts = {_DATES: {(s.start_char, s.text) for s in dates}}
        starts[_LABELS] = {(s.start_char, s.text) for s in labels} - starts[_DATES]
        with doc.retokenize() as retokenizer:
            for span in filter_spans([*dates, *labels, *compounds]):
                retokenizer.merge(span)
        for sort, places in starts.items():
            doc.user_data[sort] = {token.i for token in doc if (token.idx, token.text) in places}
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


def _free_opening_date(doc: Doc) -> None:
    """With no comma after it, the parser takes an opening date for the first word of the subject's name."""
    date, subject = doc[0], doc[0].head
    if is_date(date) and date.dep_ == "compound" and subject.pos_ == "PROPN" and subject.dep_ in _SUBJECTS:
        date.head, date.dep_ = subject.head, "npadvmod"


def _spans(doc: Doc, offsets: list[tuple[int, int]]) -> list[Span]:
    return [span for start, end in offsets if (span := doc.char_span(start, end, alignment_mode="expand"))]


def _stand_ins(doc: Doc) -> list[str]:
    return [_stand_in(token) for token in doc]


def _stand_in(token: Token) -> str:
    if is_date(token):
        return "Today" if token.i == 0 else "today"
    if is_label(token):
        return "Smith"
    if token.text == "i":
        return "I"
    return _PREFIX.sub("", token.text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"), count=1)


def _annotate(doc: Doc, parse: Doc) -> None:
    doc.from_array(_ANNOTATIONS, parse.to_array(_ANNOTATIONS))  # type: ignore[arg-type]
    for token in doc:
        prefix = _PREFIX.match(token.lower_)
        token.lemma_ = (prefix[0] if prefix else "") + token.lemma_.lower()
