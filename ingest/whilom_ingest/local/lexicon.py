"""The closed classes of English words that the rules consult. Verbs and nouns are listed by lemma."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


UNREAL = _words(
    "if unless whether suppose supposing assuming imagine pretend hypothetically maybe perhaps probably "
    "possibly hopefully apparently allegedly supposedly reportedly presumably kidding joking jk"
)
"""One of these anywhere in a sentence puts all of it in doubt."""

NEGATIVE = _words("not n't never no none neither nor nobody nothing hardly barely scarcely rarely seldom")
UNFULFILLED = _words("almost nearly")
REMOTE = _words("ago once originally previously formerly initially earlier first then later before")
"""Adverbs that put something in the past without saying when."""

ATTITUDE_VERBS = _words(
    "admire agree appear appreciate ask assume believe bet claim congratulate consider deny doubt dream "
    "expect fear feel figure guess hear hope imagine intend know let lie look matter mean mention miss need "
    "plan pretend promise realise realize reckon recall remember remind reply say seem sound suggest suppose "
    "suspect tell thank think try understand wait want wish wonder write"
)
"""What follows one of these is thought, wanted or reported, and so not known to be so."""
DEEDS_TOO = _words("write plan try miss")
"""Attitude verbs that tell of a plain deed when they have a plain object."""
STOPPING_VERBS = _words("stop quit cease")
STARTING_VERBS = _words("start begin")
CONTINUING_VERBS = _words("keep continue")
LIKING_VERBS = _words("like love enjoy prefer adore hate dislike detest")
PLACE_TAKING_VERBS = _words("join leave quit found visit move relocate go travel fly return")
TRANSFER_VERBS = _words("sell give lend pay send introduce move relocate donate owe transfer switch buy")
"""Their "to" and "from" belong to the verb, wherever the parser hangs them."""

RELATIONS = _words(
    "mother father mum mom dad parent sister brother sibling son daughter child kid aunt uncle cousin niece "
    "nephew grandmother grandfather grandma grandpa grandson granddaughter stepmother stepfather "
    "mother-in-law father-in-law sister-in-law brother-in-law friend colleague coworker co-worker neighbour "
    "neighbor partner girlfriend boyfriend fiance fiancee fiancé fiancée roommate flatmate mentor"
)
SPOUSES = _words("wife husband spouse")
MANAGERS = _words("manager boss supervisor")
OFFICERS = _words("ceo cto cfo coo cio employee")
JOBS = OFFICERS | _words(
    "accountant actor actress administrator adviser advisor analyst architect artist assistant attorney "
    "auditor baker banker barista bartender builder carpenter cashier chef chemist clerk coach consultant "
    "cook coordinator counsellor counselor curator dentist designer developer director doctor driver "
    "economist editor electrician engineer executive farmer firefighter foreman gardener inspector "
    "instructor intern journalist judge lawyer lead lecturer librarian manager mathematician mechanic midwife "
    "musician nurse officer operator paramedic pharmacist photographer physician physicist pilot planner "
    "plumber politician president producer professor programmer psychologist receptionist recruiter "
    "reporter researcher salesperson scientist secretary solicitor specialist supervisor surgeon teacher "
    "technician tester therapist translator tutor vet waiter waitress welder writer"
)
PEOPLE = RELATIONS | SPOUSES | MANAGERS | JOBS | _words("man woman boy girl guy lady person student hire")
FORMER = _words("former ex retired previous")
NOT_CURRENT = _words("old late future aspiring potential prospective would-be last first next")

HONORIFICS = _words("mr mrs ms miss dr prof professor sir dame")
ORGANISATION_WORDS = _words(
    "inc ltd llc plc gmbh corp corporation company university college school institute bank hospital agency "
    "foundation labs group"
)
THING_WORDS = _words(
    "team club project department marketing sales engineering finance support operations room floor "
    "building plan party society"
)
"""A name that ends in one of these is neither a home nor an employer."""

VAGUE_NOUNS = _words(
    "thing stuff lot bit way one kind sort time moment thanks luck fun blast ton idea question look"
)
CHATTY_ADJECTIVES = _words(
    "able afraid amazed amazing awesome bad beautiful best better blessed brilliant busy certain cool crazy "
    "curious cute different eager easy essential excited exciting fantastic fine fun glad good gorgeous "
    "grateful great happy hard hopeful important impressed impressive incredible inspiring interesting keen "
    "key likely lovely lucky nice ok okay perfect pleased possible powerful proud pumped ready right sad "
    "sorry special stoked stunning sure sweet thankful thrilled tired tough true unlikely welcome well "
    "willing wonderful worth wrong"
)
