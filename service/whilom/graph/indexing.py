"""What a passage is found and ranked by. All of it comes from the passage alone, when it is stored."""

from whilom.domain.episodes import Passage
from whilom.domain.spaces import Space
from whilom.graph.database import Row
from whilom.graph.encoding import indexed_terms
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import Tense
from whilom_ingest.keywords import keywords
from whilom_ingest.names import names_in, subjects_of


def search_properties(space: Space, passage: Passage) -> Row:
    episode = passage.episode
    dates = find_dates(passage.text, episode.said, Tense.PAST)
    subjects = () if passage.is_quoted else subjects_of(episode.title, "" if episode.author else passage.text)
    return {
        "terms": indexed_terms(space, keywords(passage.headed())),
        "names": indexed_terms(space, names_in(passage.text)),
        "subjects": indexed_terms(space, sorted(subjects)),
        "times": [int(at.timestamp()) for date in dates for at in (date.first.start, date.last.last)],
        "asks": "?" in passage.text or "\N{FULLWIDTH QUESTION MARK}" in passage.text,
        "is_undated": episode.is_undated,
    }
