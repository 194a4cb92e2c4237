// Pieces that several queries share. Each names the variable that it expects.

// name: visible_fact
// Whether fact f is in the view.
(f.record_from <= $revision < f.record_to AND <<in_period>> AND <<has_wanted_source if narrowed>>)

// name: has_wanted_source
(($tags = [] AND $marks = []) OR EXISTS {
  MATCH (f)-[tagged:CITES]->(source:Claim) WHERE tagged.record_from <= $revision < tagged.record_to AND <<wanted_source>>
})

// name: wanted_source
// Whether the claim named source has the view's tags, and the marks of its filter.
all(tag IN $tags WHERE tag IN source.tags) AND all(one IN $marks WHERE any(mark IN one WHERE mark IN source.marks))

// name: wanted_fact
// Whether fact f is in the view, and passes its filter.
(<<visible_fact>> AND <<fact_passes if narrowed>> AND <<unfaded_fact if fading>>)

// name: fact_passes
($only_predicates = [] OR f.predicate IN $only_predicates) AND ($only_types = [] OR EXISTS {
  MATCH (f)-[:ROLE]->()-[:NAMED]->(n) WHERE n.type IN $only_types AND <<visible_name>>
})

// name: wanted_passage
// Whether passage p is in the view, and passes its filter.
(<<visible_passage>> AND <<passage_passes if narrowed>> AND <<unfaded_passage if fading>>)

// name: passage_passes
all(one IN $marks WHERE any(mark IN one WHERE mark IN p.marks)) AND (($only_predicates = [] AND $only_types = []) OR EXISTS {
  MATCH (p)<-[:QUOTES]-(:Claim)<-[cites:CITES]-(f:Fact)
  WHERE cites.record_from <= $revision < cites.record_to AND <<wanted_fact>>
})

// name: unfaded_fact
EXISTS {
  MATCH (f)-[saying:CITES]->(told:Claim) WHERE saying.record_from <= $revision < saying.record_to
  WITH told, COLLECT { <<feedback_on_claim>> } AS verdicts
  <<unfaded>>
}

// name: unfaded_passage
EXISTS {
  MATCH (p)<-[:HAS]-(told:Episode)
  WITH told, COLLECT { MATCH (told)<-[:RESTS_ON]-(heard:Claim) WHERE <<is_feedback>> RETURN heard } AS verdicts
  <<unfaded>>
}

// name: unfaded
// Over a row for each time that something was told, with the verdicts on that. `Fading` has the rule.
UNWIND verdicts + [null] AS verdict
WITH count(DISTINCT told) + sum(verdict.helped) AS times, count(CASE WHEN verdict.is_pinned THEN 1 END) AS pins,
  max(CASE WHEN verdict.confirmed_at > told.told_at.epochSeconds THEN verdict.confirmed_at ELSE told.told_at.epochSeconds END) AS latest
WHERE pins > 0 OR latest + times * $fade_seconds > $now_seconds
RETURN 1

// name: feedback_on_claim
// On the claim named told, or on the episode that it was read from.
MATCH (told)<-[:RESTS_ON]-(heard:Claim) WHERE <<is_feedback>> RETURN heard
UNION ALL
MATCH (told)-[:QUOTES]->()<-[:HAS]-()<-[:RESTS_ON]-(heard:Claim) WHERE <<is_feedback>> RETURN heard

// name: is_feedback
heard.helped IS NOT NULL AND heard.record_from <= $revision < heard.record_to

// name: visible_passage
// Whether passage p is in the view: it was said in the period, or it supports a visible fact.
((p.record_from <= $revision < p.record_to OR p.version IN $revived) AND p.told_at <= datetime($said_by)
  AND all(tag IN $tags WHERE tag IN p.tags)
  AND ((p.said_at <= datetime($until) AND ($past_events OR p.said_at >= datetime($since))) OR EXISTS {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[cites:CITES]-(f:Fact)
    WHERE cites.record_from <= $revision < cites.record_to AND <<visible_fact>>
  }))

// name: visible_name
// A revived version may be all that names an entity, so then the names that it once had count too.
n.record_from <= $revision AND n.said_at <= datetime($said_by) AND ($revision < n.record_to OR $revived <> [])

// name: entity
// Thing t, with its names at the revision, earliest said first. A full name comes before an abbreviation said with it.
t {.id, .key, .claim, names: COLLECT {
  MATCH (t)-[:NAMED]->(n) WHERE <<visible_name>>
  RETURN [n.name, n.type] ORDER BY n.record_to <= $revision, n.said_at, size(n.name) DESC, n.name, n.type
}}

// name: passage
// Passage p of episode e.
p {.id, .text, .offset, .section, .is_quoted, episode: e.body}

// name: excerpt
// The start of episode e, with the vectors of its first passages if they are wanted.
e {.body, .record_from, .length, text: left(e.text, $characters), vectors: COLLECT {
  MATCH (e)-[:HAS]->(p:Passage) WHERE $with_vectors AND p.vector IS NOT NULL
  RETURN vector(p.vector, size(p.vector), FLOAT32) ORDER BY p.offset LIMIT 4
}}

// name: delete_batch
// Deletes some of the nodes n.
WITH n LIMIT 2000 DETACH DELETE n RETURN count(*) AS deleted

// name: visible_link
// A fact's roles are as old as the fact. A claim that stands for it may have come later.
coalesce(link.record_from, 0) <= $revision

// name: visible_claim
// Whether claim c is live in the view. One that went with a revived version of its episode is revived too.
(c.record_from <= $revision AND c.told_at <= datetime($said_by) AND ($revision < c.record_to OR c.uid IN $revived
  OR EXISTS { MATCH (c)-[:QUOTES]->(quoted:Passage) WHERE quoted.version IN $revived AND quoted.record_to = c.record_to }))

// name: visible_identity_claim
// Callers' merges and splits mend how we read, whenever they were made. Aliases are things that were said.
CASE WHEN c.predicate IN $by_callers THEN c.record_from <= $revision < c.record_to ELSE <<visible_claim>> END

// name: claim
// Claim c, as StoredClaim.
c {ref: c.uid, .body, .passage, .record_from, .record_to, .commitment}

// name: best_first
// Each node that `query` finds in `index`. With a limit Lucene skips most matches, but it cuts before the view's filter.
// So the search with none follows, and runs only if its rows are asked for.
LET best = COLLECT { CALL db.index.fulltext.queryNodes(index, query, {limit: 3 * $limit}) YIELD node RETURN node }
CALL (index, query, best) {
  UNWIND best AS node RETURN node
  UNION
  FILTER size(best) = 3 * $limit
  CALL db.index.fulltext.queryNodes(index, query) YIELD node RETURN node
}

// name: facts_by_terms
// The $limit best facts for each full-text query of $queries.
COLLECT {
  UNWIND $queries AS query
  CALL (query) {
    LET index = 'whilom_statement_terms'
    <<best_first>>
    WITH node AS s WHERE s.space = $space
    MATCH (s)<-[:OF]-(f:Fact) WHERE <<wanted_fact>>
    RETURN f LIMIT $limit
  }
  RETURN f
}

// name: passages_by_terms
// The $limit best passages for each full-text query of $rows.
COLLECT {
  UNWIND $rows AS query
  CALL (query) {
    LET index = 'whilom_passage_terms'
    <<best_first>>
    WITH node AS p WHERE p.space = $space AND <<wanted_passage>>
    RETURN p LIMIT $limit
  }
  RETURN p
}

// name: fact_candidate
// What ranking needs of fact f and its statement s. A list is quicker to send than a map.
[f.id, s.id, f.predicate, replace(s.terms, $prefix, ''), vector.similarity.cosine(s.vector, $vector), f.period,
  COLLECT { MATCH (f)-[link:ROLE|NAMED_BY]->(member:Thing) WHERE <<visible_link>>
    RETURN [member.id, COUNT { (member)<-[:ROLE|NAMED_BY]-() }] }]

// name: passage_candidate
// What ranking needs of passage p.
[p.id, CASE p.thread WHEN '' THEN p.version ELSE p.thread END, p.speaker, p.said_at.epochSeconds, p.is_undated, p.is_quoted, p.asks, p.times,
  replace(p.terms, $prefix, ''), replace(p.names, $prefix, ''), replace(p.subjects, $prefix, ''),
  vector.similarity.cosine(p.vector, $vector),
  COLLECT { MATCH (p)<-[:NEXT]-(beside) RETURN beside.id }, COLLECT { MATCH (p)-[:NEXT]->(beside) RETURN beside.id }]

// name: outlines
// What a join needs of the facts f. More than $most are only counted, which makes their refusal quick.
WITH collect(f) AS found
RETURN size(found) AS count, [f IN CASE WHEN size(found) > $most THEN [] ELSE found END |
  [f.id, f.kind, f.period, f.values, [(f)-[role:ROLE]->(member:Thing) | [role.name, member.id]]]] AS facts

// name: hit_counts
// How many passages each full-text query of $rows finds, up to $most.
COLLECT {
  UNWIND $rows AS query
  RETURN COUNT { CALL db.index.fulltext.queryNodes('whilom_passage_terms', query, {limit: $most}) YIELD node RETURN 1 }
}

// name: job_totals
// Sums over the jobs j, by state.
j.state AS state, count(*) AS jobs, sum(j.claims) AS claims, sum(j.dropped) AS dropped,
  sum(j.input_tokens) AS input_tokens, sum(j.output_tokens) AS output_tokens

// name: job_passages
// What job j reads, each with whether it is only context.
COLLECT {
  MATCH (j)-[reads:READS]->(p:Passage)<-[:HAS]-(e:Episode) WHERE p.record_to = $open OR j.stage = 'embed'
  RETURN [reads.context, <<passage>>] ORDER BY reads.index
}

// name: will_be_read
// Whether episode n waits for a second reading, or is held before its first.
EXISTS {
  MATCH (n)-[:HAS]->(:Passage)<-[:READS {context: false}]-(j:Job)
  WHERE j.state IN ['awaiting_batch', 'over_budget'] OR (j.replaces AND j.due IS NOT NULL)
}

// name: version_page
// The next of the facts f that were believed at some revision up to the view's, in the order of a history.
WITH DISTINCT f, CASE WHEN f.record_to <= $revision THEN f.record_to ELSE $open END AS record_to
WHERE f.record_from <= $revision AND (f.record_from > $after[0] OR (f.record_from = $after[0] AND f.order > $after[1]))
  AND <<in_period>>
  AND ($tags = [] OR EXISTS {
    MATCH (f)-[tagged:CITES]->(source:Claim)
    WHERE tagged.record_from <= $revision AND all(tag IN $tags WHERE tag IN source.tags)
  })
RETURN f.id AS id, f.order AS order, f.record_from AS record_from, record_to ORDER BY record_from, order LIMIT $limit

// name: in_period
// Whether fact f is in the view's valid time. An event at an instant has an empty period, hence the test of its start.
f.valid_from <= datetime($until) AND (f.valid_to > datetime($since) OR f.valid_from >= datetime($since) OR ($past_events AND f.kind = 'event'))

// name: episode_entry
// Episode e, with its passages.
e {.id, .body, .text, .quoted, .sections, .digest, .sequence, .salt, .said_at, .told_at, .tags, .record_from, .record_to,
  passages: COLLECT { MATCH (e)-[:HAS]->(p:Passage) RETURN p {.id, .offset, .text, .read_by, .said_at, .told_at, .tags, .record_from, .record_to} ORDER BY p.offset }}

// name: source_version
// Episode or claim n, as SourceVersion.
n {is_episode: n:Episode, .uid, .id, source_id: coalesce(n.source_id, n.id), thread: CASE WHEN n:Episode THEN coalesce(n.thread, '') ELSE '' END, .digest,
  is_quoted: coalesce(n.passage, '') <> '', is_document: n.document IS NOT NULL, is_memo: n.shelf IS NOT NULL,
  .commitment, .record_from, .record_to}

// name: latest_said_by
// Of the closed versions old, the last of each id that had been said by then.
WHERE old.record_to <= $revision AND old.told_at <= datetime($said_by)
WITH old ORDER BY old.record_from
WITH old.key AS key, last(collect(old)) AS old

// name: replaces_later
// Whether live is the current version of key, and was said too late.
live.uid STARTS WITH key + '@' AND live.record_from <= $revision < live.record_to AND live.told_at > datetime($said_by)

// name: mention_page
// The next of the passages p.
WITH p WHERE $ever OR <<visible_passage>>
MATCH (e:Episode {uid: p.version})
WITH e, p, [p.said_at.epochSeconds, e.sequence, p.offset, p.record_from] AS order WHERE order > $after
WITH e, p, order ORDER BY order LIMIT $limit
RETURN collect({order: order, passage: <<passage>>}) AS rows
