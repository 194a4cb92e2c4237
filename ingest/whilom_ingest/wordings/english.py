"""The little English grammar that comparing two wordings needs."""

import regex

from whilom.domain.terms import stems


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set(
    "about above across after against along alongside among around as at before behind below beside "
    "between beyond by despite during for from in inside into like near of off on onto out out_of outside "
    "over per since through throughout to toward towards under until up upon via with within without"
)
_FILLER = word_set("a an the is am are was were be been has have had did will now just")
_IRREGULAR_PAIRS = word_set(
    "ate:eat eaten:eat became:become began:begin begun:begin bought:buy broke:break broken:break "
    "brought:bring built:build came:come chose:choose chosen:choose drank:drink drove:drive driven:drive "
    "flew:fly flown:fly gave:give given:give goes:go went:go gone:go got:get gotten:get grew:grow "
    "grown:grow held:hold kept:keep laid:lay led:lead left:leave lent:lend lost:lose made:make met:meet "
    "paid:pay ran:run sent:send sold:sell spent:spend spoke:speak spoken:speak taught:teach took:take "
    "taken:take won:win wrote:write written:write found:find"
)
_IRREGULAR = dict(pair.split(":") for pair in _IRREGULAR_PAIRS)
_BASES = {"is": "be", "was": "be", "has": "have"}
_PASSIVE = regex.compile(r"(?:is|am|are|was|were|(?:has |have |had )?been|will be) (?!\w+ing\b)\w")


def key(wording: str) -> tuple[str, ...]:
    """Equal for every inflection of a wording."""
    words = regex.findall(r"[^\W_]+", wording.casefold())
    meaningful = [word for word in words if word not in _FILLER] or words
    return tuple(stems(" ".join(_IRREGULAR.get(word, word) for word in meaningful)))


def base_form(wording: str) -> str:
    """As after "to". A regular past tense cannot be undone without a dictionary, and stays."""
    verb, _, rest = regex.sub(r"^(?:will|(?:is )?going to|plans? to) ", "", wording).partition(" ")
    plain = regex.sub(r"(?<=ss|x|ch|sh|o)es$|(?<![su])s$", "", regex.sub("ies$", "y", verb))
    return f"{_BASES.get(verb) or _IRREGULAR.get(verb, plain)} {rest}".strip()


def is_passive(wording: str) -> bool:
    return _PASSIVE.match(wording) is not None


def first_word(wording: str) -> str:
    return next(iter(wording.replace("_", " ").split()), "")


def is_habitual(wording: str) -> bool:
    """ "Sells rope" and "is moving" tell of nothing that has happened."""
    verb = next((word for word in wording.split() if word not in _FILLER), "")
    return verb.endswith(("s", "ing"))
