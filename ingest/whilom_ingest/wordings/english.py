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
_PRINCIPAL_PARTS = word_set(
    "beat:beat become:became begin:began:begun blow:blew:blown break:broke:broken bring:brought broadcast:broadcast "
    "build:built buy:bought catch:caught choose:chose:chosen come:came cost:cost cut:cut deal:dealt dig:dug "
    "do:did:done draw:drew:drawn drink:drank drive:drove:driven eat:ate:eaten fall:fell:fallen feed:fed feel:felt "
    "fight:fought find:found flee:fled fly:flew:flown forget:forgot:forgotten freeze:froze:frozen get:got:gotten "
    "give:gave:given go:went:gone:goes grow:grew:grown have:had hear:heard hide:hid:hidden hit:hit hold:held hurt:hurt "
    "keep:kept know:knew:known lay:laid lead:led leave:left lend:lent let:let lose:lost make:made meet:met "
    "overcome:overcame oversee:oversaw:overseen overtake:overtook:overtaken overthrow:overthrew:overthrown pay:paid "
    "put:put quit:quit read:read rebuild:rebuilt rewrite:rewrote:rewritten ride:rode:ridden rise:rose:risen run:ran "
    "say:said see:saw:seen seek:sought sell:sold send:sent set:set shoot:shot shut:shut sing:sang:sung sink:sank:sunk "
    "sit:sat sleep:slept speak:spoke:spoken spend:spent split:split spread:spread stand:stood steal:stole:stolen "
    "strike:struck sweep:swept swim:swam:swum take:took:taken teach:taught tell:told think:thought throw:threw:thrown "
    "undergo:underwent:undergone undertake:undertook:undertaken uphold:upheld wear:wore:worn win:won "
    "withdraw:withdrew:withdrawn write:wrote:written"
)
_FORMS = {base: forms for base, *forms in (each.split(":") for each in _PRINCIPAL_PARTS)}
IRREGULAR_PASTS = {base: forms[0] for base, forms in _FORMS.items()}
IRREGULAR_BASES = {form: base for base, forms in _FORMS.items() for form in forms}
_BASES = {"is": "be", "was": "be", "has": "have"}
_PASSIVE = regex.compile(r"(?:is|am|are|was|were|(?:has |have |had )?been|will be) (?!\w+ing\b)\w")


def key(wording: str) -> tuple[str, ...]:
    """Equal for every inflection of a wording."""
    words = regex.findall(r"[^\W_]+", wording.casefold())
    meaningful = [word for word in words if word not in _FILLER] or words
    return tuple(stems(" ".join(IRREGULAR_BASES.get(word, word) for word in meaningful)))


def base_form(wording: str) -> str:
    """As after "to". A regular past tense cannot be undone without a dictionary, and stays."""
    verb, _, rest = regex.sub(r"^(?:will|(?:is )?going to|plans? to) ", "", wording).partition(" ")
    plain = regex.sub(r"(?<=ss|x|ch|sh|o)es$|(?<![su])s$", "", regex.sub("ies$", "y", verb))
    return f"{_BASES.get(verb) or IRREGULAR_BASES.get(verb, plain)} {rest}".strip()


def is_passive(wording: str) -> bool:
    return _PASSIVE.match(wording) is not None


def is_a_cause(role: str) -> bool:
    return role.startswith("because")


def first_word(wording: str) -> str:
    return next(iter(wording.replace("_", " ").split()), "")


def is_habitual(wording: str) -> bool:
    """ "Sells rope" and "is moving" tell of nothing that has happened."""
    verb = next((word for word in wording.split() if word not in _FILLER), "")
    return verb.endswith(("s", "ing"))
