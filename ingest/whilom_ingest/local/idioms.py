"""The words by which small talk is told from news. Verbs and nouns are listed by lemma."""

from whilom_ingest.wordings.english import word_set

_FEELINGS = word_set(
    "anxiety comfort confidence courage determination doubt encouragement energy escape excitement faith fear feeling "
    "freedom fulfillment fulfilment gratitude happiness hope inspiration joy love mood motivation passion patience "
    "peace pleasure positivity pride regret relief satisfaction sense spirit strength stress support vibe worry"
)
_FORTUNES = word_set(
    "adventure attempt balance best blessing challenge chance change choice difference difficulty dream effort "
    "experience future goal growth impact journey life memory mess mistake obstacle opportunity path perspective "
    "point potential problem progress reality rhythm setback struggle success trouble unknown value work world"
)
_COURTESIES = word_set(
    "advice apology attachment chat cheer comment compliment favor favour help hug hello hi kiss laugh message news "
    "note pic picture photo plan regard reminder reply story thought tip typo update wish word"
)
_FIGURES = word_set(
    "back ball blood brain breath break corner ear edge eye face finger foot fuss go grip hand hang head heart "
    "load mile mind mix nerve nut plate rock self shot smile soul spot step tear toll touch track turn up down"
)
_SETTINGS = word_set("afternoon day evening minute morning night second week weekend while year air sky sun weather")
INTANGIBLES = _FEELINGS | _FORTUNES | _COURTESIES | _FIGURES | _SETTINGS
"""What is had, made or given in a figure of speech, and is nothing that one could ask about later."""

INJURING_VERBS = word_set("break burn cut dislocate fracture hurt injure sprain strain tear twist")
BODY = word_set("ankle arm back ear elbow eye finger foot hand head hip knee leg neck nose rib shoulder toe wrist")

LIFE_EVENTS = word_set("accident anxiety baby cancer child depression miscarriage operation stroke surgery twin")
"""To have one is news, though to have most things is not."""

INTERJECTIONS = word_set("ok okay btw lol omg fyi asap tbh imo haha wow yay ugh congrats")
"""Their capitals make no names of them."""

ABOUT_THE_TALK = word_set(
    "apologise apologize attach cc confuse enclose mishear misread misremember misspell mistake mistype misunderstand "
    "loop muddle paste ping"
) | {"mix up", "mess up", "check in", "follow up", "reach out", "circle back", "get back"}
"""They tell of the exchange itself, or of a slip in it."""

AFFECTING_VERBS = word_set(
    "amaze annoy bore bother calm captivate cheer crack encourage excite impress inspire keep kill motivate push "
    "remind scare surprise worry"
)
"""With "me" for an object, they tell how the speaker feels."""

NEWSWORTHY_VERBS = word_set(
    "accept acquire adopt apply appoint approve attend bear book borrow break build buy cancel close complete design "
    "develop diagnose die direct divorce donate earn elect employ engage enrol enroll fail finish fire found get "
    "give graduate hire inherit injure install join launch lead learn leave lend live lose marry move open order owe "
    "own paint pass pay promote publish qualify quit receive reject release relocate renew rent replace resign "
    "retire sell sign steal study subscribe switch teach train upgrade use visit volunteer win work write"
)
"""What one of these tells is worth keeping even with no name, number or date."""
PURSUITS = word_set(
    "build coach date design develop hire launch lead learn live manage open read renovate rent run sell start stay "
    "study teach train use volunteer work write"
)
"""Someone who "is doing" one of these will still be at it next week."""
TRIFLES = word_set("chill cry doze grab laugh nap oversleep relax shower sigh sleep smile sneeze spill wake yawn")
"""They are done every day, so a date makes no news of them."""
ELLIPTICAL_VERBS = word_set("begin continue finish join play start stop try watch")
"""A speaker who gives one of these no object means whatever was being talked of."""
TURNS = word_set(
    "arrive begin burn collapse crash delay disband end expire flood lapse leak merge postpone recover return "
    "separate ship slip split start stop"
)
"""With no object they still tell what became of someone or something."""
HABITS = word_set("cycle drink gamble knit meditate paint ski smoke surf swim vape")
"""They say something of a person with no object."""
WAYS_OF_LIFE = word_set("freelance pescatarian sober teetotal vegan vegetarian")
MOODS = word_set(
    "alright angry annoyed asleep awake blown bored bummed confident confused determined disappointed done exhausted "
    "frustrated game hooked hungry inspired late motivated nervous optimistic overwhelmed psyched relieved scary "
    "sleepy stressed stuck surprised swamped touched unreal upset worried"
)
