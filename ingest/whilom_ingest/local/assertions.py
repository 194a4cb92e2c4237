"""Whether a sentence vouches for what one of its verbs says, and on whose word."""

import regex
from spacy.tokens import Doc, Token

from whilom_ingest.local import lexicon
from whilom_ingest.local.marks import is_prose, marks
from whilom_ingest.local.modifiers import is_participle, modified, relative_word
from whilom_ingest.local.phrases import is_name, named
from whilom_ingest.local.syntax import SUBJECTS, child, children, is_verb, verb_over

_FACTUAL_LINKS = ("because", "although", "though", "so")
_NARRATIVE_LINKS = ("when", "while", "whilst", "whereas", "after", "before", "until", "where")
_RETRACTIONS = (", not really", ", not")
_RUMOUR = regex.compile(
    r"\b(?:(?:rumou?r|word|legend|gossip) has it|rumou?red|the story goes|(?:they|people|some) say"
    r"|(?:rumou?r|^(?:the )?word)(?: on the street| going a?round)? is)\b"
)
_QUOTE_MARKS = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'
_GLAD = ("pleased", "happy", "delighted", "glad", "proud")
_RENOWN = ("known", "famous", "noted", "remembered", "recognised", "recognized")


def is_statement(sentence: Doc) -> bool:
    quote = marks(sentence).quote.lower()
    is_taken_back = sentence.text.lower().rstrip(".! ").endswith(_RETRACTIONS)
    asides = marks(sentence).asides.values()
    is_unreal = not lexicon.UNREAL.isdisjoint(token.lower_ for token in sentence) or any(map(_casts_doubt, asides))
    return "?" not in quote and not is_taken_back and not is_unreal and not _RUMOUR.search(quote)


def is_asserted(verb: Token) -> bool:
    if not is_in_the_open(verb) or _has_afterthought(verb):
        return False
    link = child(verb, "mark")
    match verb.dep_:
        case "ROOT":
            return link is None
        case "conj":
            return is_verb(verb.head) and is_asserted(verb.head)
        case "relcl":
            return relative_word(verb) is not None and _is_about_someone(verb)
        case "acl":
            return is_participle(verb) and _is_about_someone(verb)
        case "advcl" | "pcomp" if is_participle(verb):
            return _accompanies_a_fact(verb)
        case "advcl":
            return _is_a_circumstance(verb) and not is_negated(verb.head)
        case "ccomp" if _announces(verb.head) or _reporter(verb.head):
            return True
        case "ccomp":
            # Of two clauses with only a comma between them, the parser hangs the first on the second.
            return link is None and verb.i < verb.head.i and verb.head.dep_ == "ROOT"
    return False


def is_in_the_open(token: Token) -> bool:
    """Not inside a quotation, nor inside something that is only thought, wanted or denied."""
    if sum(mark.text in _QUOTE_MARKS for mark in token.doc[: token.i]) % 2:
        return False
    above = (verb for verb in token.ancestors if is_verb(verb) and not (_announces(verb) or _reporter(verb)))
    return not any(is_attitude(verb) and not _follows_from(verb, token) for verb in above)


def is_attitude(verb: Token) -> bool:
    """Not so in "wrote a novel", "appeared in a film" or "is known as"."""
    links = {word.lower_ for word in children(verb, "prep")}
    is_plain = (
        verb.lemma_ == "write"
        or (verb.lemma_ == "appear" and bool(links))
        or (verb.lower_ in _RENOWN and not links.isdisjoint(("as", "for")))
    )
    return verb.lemma_ in lexicon.ATTITUDE_VERBS and not (is_plain and not child(verb, "ccomp", "xcomp", "oprd"))


def is_negated(verb: Token) -> bool:
    doubts = lexicon.NEGATIVE | lexicon.UNFULFILLED
    nearby = [
        *verb.children,
        *(word for part in children(verb, "acomp", "attr", "prep") for word in part.lefts),
    ]
    return any(word.dep_ == "neg" or word.lower_ in doubts for word in nearby if word.dep_ != "intj")


def whose_word(verb: Token) -> Token | None:
    cited = (child(to, "pobj") for word in verb.doc if word.lower_ == "according" for to in children(word, "prep"))
    return next(filter(None, (*map(_reporter, verb.ancestors), *cited)), None)


def _casts_doubt(aside: str) -> bool:
    """ "(maybe)", "(or so I think)"."""
    words = [word.strip(".,!") for word in aside.lower().split()]
    is_an_afterthought = words[-2:-1] in (["i"], ["we"]) and words[-1] in lexicon.ATTITUDE_VERBS
    return is_an_afterthought or not lexicon.UNREAL.isdisjoint(words)


def _reporter(verb: Token) -> Token | None:
    """Whose word its clause is, if the verb plainly reports one: "Ada says", "I heard from Ada"."""
    subject, said = child(verb, *SUBJECTS), child(verb, "ccomp")
    if verb.dep_ != "ROOT" or subject is None or said is None or child(verb, "aux") or is_negated(verb):
        return None
    if verb.lemma_ == "hear" and subject.lower_ in ("i", "we"):
        sources = (child(word, "pobj") for word in children(verb, "prep") if word.lower_ == "from")
        return next(filter(None, sources), None)
    is_named = is_name(subject) or subject.pos_ == "NOUN"
    return subject if verb.lemma_ in lexicon.REPORTING_VERBS and is_named and said.i > verb.i else None


def _is_about_someone(modifier: Token) -> bool:
    """What is said of a name is so. What is said of "a flat" may only narrow down which is wanted."""
    noun, verb = modified(modifier), verb_over(modifier)
    if noun.dep_ in SUBJECTS and not noun.is_ancestor(modifier):
        return (is_prose(noun) or is_name(noun)) and verb is not None and _is_a_fact(verb)
    is_set_off = modifier.left_edge.i > 0 and modifier.left_edge.nbor(-1).text == ","
    is_definite = any(word.lower_ == "the" for word in children(noun, "det"))
    return is_name(named(noun)) or (is_prose(noun) and is_definite and is_set_off and noun.dep_ in SUBJECTS)


def _accompanies_a_fact(participle: Token) -> bool:
    """ "Before moving" and "known for playing" tell what was done. "Without paying" and "accused of" do not."""
    link = participle.head if participle.dep_ == "pcomp" else child(participle, "mark")
    is_renown = link is not None and link.lower_ == "for" and link.head.lower_ in _RENOWN
    is_factual = link is None or link.lower_ in ("before", "after", "while", "by") or is_renown
    verb = verb_over(participle)
    return is_prose(participle) and is_factual and verb is not None and _is_a_fact(verb)


def _is_a_fact(verb: Token) -> bool:
    return is_asserted(verb) and not is_negated(verb) and not any(word.tag_ in ("MD", "TO") for word in verb.lefts)


def _is_a_circumstance(verb: Token) -> bool:
    links = {word.lower_ for word in children(verb, "mark", "advmod") if word.i < verb.i}
    is_past = any(word.tag_ == "VBD" for word in (verb, *children(verb, "aux", "auxpass")))
    is_narrated = is_prose(verb) and is_past and not links.isdisjoint(_NARRATIVE_LINKS) and _is_a_fact(verb.head)
    return is_narrated or any(link.lower_ in _FACTUAL_LINKS for link in children(verb, "mark"))


def _follows_from(verb: Token, token: Token) -> bool:
    """In "it rains, so expect delays" the verb draws a consequence, and does not govern what came before."""
    return any(token.i < word.i and word.lower_ == "so" for word in verb.lefts)


def _announces(verb: Token) -> bool:
    """ "Remember that" and "guess what" are commands in form only, and "pleased to announce" only leads in."""
    opening = verb.doc[verb.i : verb.i + 2].text.lower()
    is_command = verb.dep_ == "ROOT" and verb.tag_ == "VB" and not child(verb, *SUBJECTS, "aux", "neg")
    is_tidings = verb.lemma_ in ("announce", "confirm", "report") and verb.head.lower_ in _GLAD
    if is_tidings and not any(map(is_negated, verb.ancestors)):
        return True
    return is_command and (verb.lower_ in ("remember", "note") or opening == "guess what")


def _has_afterthought(verb: Token) -> bool:
    return any(aside.lemma_ in lexicon.ATTITUDE_VERBS for aside in children(verb, "parataxis"))
