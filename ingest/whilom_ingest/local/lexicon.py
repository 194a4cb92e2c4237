"""The closed classes of English words that the rules consult. Verbs and nouns are listed by lemma."""

from whilom_ingest.wordings.english import word_set

UNREAL = word_set(
    "if unless whether suppose supposing assuming imagine pretend hypothetically maybe perhaps probably "
    "possibly hopefully apparently allegedly supposedly reportedly presumably kidding joking jk"
)
"""One of these anywhere in a sentence puts all of it in doubt."""

NEGATIVE = word_set("not n't never no none neither nor nobody nothing hardly barely scarcely rarely seldom")
UNFULFILLED = word_set("almost nearly")
REMOTE = word_set("ago once originally previously formerly initially earlier first then later before")
"""Adverbs that put something in the past without saying when."""

ATTITUDE_VERBS = word_set(
    "admire agree appear appreciate ask assume believe bet claim congratulate consider deny doubt dream "
    "expect fear feel figure guess hear hope imagine intend know let lie look matter mean mention miss need "
    "plan pretend promise realise realize reckon recall remember remind reply say seem sound suggest suppose "
    "suspect tell thank think try understand wait want wish wonder write"
)
"""What follows one of these is thought, wanted or reported, and so not known to be so."""
INFORMING_VERBS = word_set("guess know let look mention realise realize remember remind tell thank wait")
"""Attitude verbs with which a speaker leads into their own news."""
REPORTING_VERBS = word_set("announce claim confirm mention report say tell")
QUOTING_VERBS = word_set("announce answer edit proofread quote read repeat rephrase rewrite shout text translate type")
NOT_MEANT = word_set(
    "dream example false fiction goal hypothesis hypothetical joke lie myth prompt quote rumor rumour "
    "sample scenario sentence template translate untrue"
)
"""What one of these leads into is shown, and not stated."""
DEEDS_TOO = word_set("write plan try miss")
"""Attitude verbs that tell of a plain deed when they have a plain object."""
RULING_VERBS = word_set("need require")
"""Said of a kind of thing, they state a rule."""
LIGHT_VERBS = word_set("become come do get give go have make put take")
"""They say nothing without an object or a place."""
STOPPING_VERBS = word_set("stop quit cease")
STARTING_VERBS = word_set("start begin")
CONTINUING_VERBS = word_set("keep continue")
LIKING_VERBS = word_set("like love enjoy prefer adore hate dislike detest")
PLACE_TAKING_VERBS = word_set("join leave quit found visit move relocate go travel fly return")
DWELLING_VERBS = word_set("live reside settle")
MOVING_VERBS = word_set("move relocate emigrate")
USING_VERBS = word_set("use instal install reinstall uninstall download upgrade configure boot deploy")
"""Their object is a tool, and no place."""
RESCHEDULING_VERBS = word_set("move push postpone reschedule shift delay defer bring change extend")
TRANSFER_VERBS = word_set("sell give lend pay send introduce move relocate donate owe transfer switch buy")
"""Their "to" and "from" belong to the verb, wherever the parser hangs them."""

WINNING_VERBS = word_set("win receive award earn")
MAKING_VERBS = word_set("write direct compose publish release produce record found")
"""The year in brackets after the object of one of these, or of a verb of winning, is when it was done."""
MERGING_VERBS = word_set("merge combine amalgamate consolidate unite")
LASTING_PARTICIPLES = word_set(
    "based called composed headquartered known located made married named operated owned run situated used"
)
"""They tell how something is, and not what was once done to it."""

KIN = word_set(
    "mother father mum mom dad parent sister brother sibling son daughter child kid aunt uncle cousin niece "
    "nephew grandmother grandfather grandma grandpa grandson granddaughter stepmother stepfather "
    "mother-in-law father-in-law sister-in-law brother-in-law"
)
RELATIONS = KIN | word_set(
    "friend colleague coworker co-worker neighbour neighbor partner girlfriend boyfriend fiance fiancee fiancé "
    "fiancée roommate flatmate mentor"
)
SPOUSES = word_set("wife husband spouse")
MANAGERS = word_set("manager boss supervisor")
OFFICERS = word_set("ceo cto cfo coo cio employee")
OFFICES = word_set(
    "ambassador archbishop bishop ceo cfo chairman chairwoman chancellor commissioner cto director governor mayor "
    "minister premier president secretary senator"
)
"""Written before a name, they are no part of it."""
POSTS = OFFICES | word_set(
    "captain chair chief co-founder commander dean deputy duke earl editor emperor founder head king leader owner "
    "prince princess principal professor queen rector speaker spokesman spokesperson spokeswoman treasurer"
)
"""Held of or for some body, without which they say little."""
JOBS = OFFICERS | word_set(
    "accountant actor actress administrator adviser advisor analyst architect artist assistant attorney "
    "auditor baker banker barista bartender builder carpenter cashier chef chemist clerk coach consultant "
    "cook coordinator counsellor counselor curator dentist designer developer director doctor driver "
    "economist editor electrician engineer executive farmer firefighter foreman gardener inspector "
    "instructor intern journalist judge lawyer lead lecturer librarian manager mathematician mechanic "
    "midwife musician nurse officer operator paramedic pharmacist photographer physician physicist pilot "
    "planner plumber politician president producer professor programmer psychologist receptionist "
    "recruiter reporter researcher salesperson scientist secretary solicitor specialist supervisor "
    "surgeon teacher technician tester therapist translator tutor vet waiter waitress welder writer "
    "astronaut astronomer athlete author biologist businessman businesswoman composer conductor cricketer diplomat "
    "drummer entrepreneur filmmaker footballer geologist guitarist historian inventor novelist painter philosopher "
    "pianist player playwright poet priest sculptor singer soldier songwriter statesman violinist"
)
PEOPLE = RELATIONS | SPOUSES | MANAGERS | JOBS | POSTS | word_set("man woman boy girl guy lady person student hire")
FORMER = word_set("former ex retired previous")
NOT_CURRENT = word_set("old late future aspiring potential prospective would-be last first next")

HONORIFICS = word_set("mr mrs ms miss dr prof professor sir dame")
ORGANISATION_WORDS = word_set(
    "inc ltd llc plc gmbh corp corporation company university college school institute bank hospital agency "
    "foundation labs group association council industries museum records studios"
)
PUBLIC_BODIES = word_set("bureau department ministry office")
"""With an "of", they name an employer and not a part of one."""
AWARDS = word_set("award awards prize medal trophy cup")
AREAS = word_set(
    "area borough canton city community country county department district island municipality parish prefecture "
    "province region state suburb territory town village"
)
THING_WORDS = word_set(
    "team club project department marketing sales engineering finance support operations room floor "
    "building plan party society"
)
"""A name that starts or ends with one of these is neither a home nor an employer."""

VAGUE_NOUNS = word_set("thing stuff lot bit way one kind sort time moment thanks luck fun blast ton idea question look")
CONNECTIVES = word_set("addition contrast course example fact general instance particular result return total turn")
"""After a preposition they link sentences: "in addition", "as a result"."""
CHATTY_ADJECTIVES = word_set(
    "able afraid amazed amazing awesome bad beautiful best better blessed brilliant busy certain cool crazy "
    "curious cute different eager easy essential excited exciting fantastic fine fun glad good gorgeous "
    "grateful great happy hard hopeful important impressed impressive incredible inspiring interesting keen "
    "key likely lovely lucky nice ok okay perfect pleased possible powerful proud pumped ready right sad "
    "sorry special stoked stunning sure sweet thankful thrilled tired tough true unlikely welcome well "
    "willing wonderful worth wrong"
)
FIRST_PERSON = ("i", "me", "my", "we", "us", "our")
