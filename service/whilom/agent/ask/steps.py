"""The loop: read, show the model, and either follow the state that it passes on or check its answer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from whilom.agent.ask.checks import Asked, Fault, checked
from whilom.agent.ask.figures import iso_dates
from whilom.agent.ask.items import Item, day, plain_dates, times_in
from whilom.agent.ask.memory import Memory, Reading
from whilom.agent.ask.prompt import Desk, instructions
from whilom.agent.ask.reply import MOST_SENTENCES, Answer, AnswerOrStep, State
from whilom.agent.calls import AbandonedError, Calls
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.terms import words
from whilom.v1.ask_pb2 import AskOutcome, AskResponse, AskStep, Citation, Sentence

_MODELS_FAULTS = (Reason.INVALID_INPUT, Reason.IMPOSSIBLE_PERIOD, Reason.LIMIT_EXCEEDED, Reason.ENTITY_NOT_FOUND)
_PARTIAL = "there are more rows than are shown; count, order or narrow them in the query"


def answer(memory: Memory, calls: Calls, max_steps: int) -> Iterator[AskResponse]:
    with suppress(AbandonedError):
        for event in _Run(memory, calls).events(max_steps):
            calls.require_wanted()
            yield event


class _Run:
    def __init__(self, memory: Memory, calls: Calls) -> None:
        self._memory, self._calls = memory, calls
        self._question = memory.masked(memory.request.question)
        self._desk = Desk(names_spaces=len(memory.views) > 1)
        self._steps: list[AskStep] = []

    def events(self, max_steps: int) -> Iterator[AskResponse]:
        state = State(question=self._question)
        while True:
            step = self._read(state)
            is_looping = _request(step) in map(_request, self._steps)
            self._steps.append(step)
            yield AskResponse(step=step)
            reply = self._consult(steps_left=0 if is_looping else max_steps - step.number)
            if not (isinstance(reply, AnswerOrStep) and reply.next):
                break
            state = reply.next
            state.keep += [quote.ref for draft in reply.sentences for quote in draft.evidence]
        sentences, faults = self._check(reply)
        if faults and step.number < max_steps:
            # Most faults are of wording, and an answer with a sentence missing can mislead.
            sentences, faults = self._check(self._consult(steps_left=0, faults=faults))
        yield from (AskResponse(sentence=each) for each in sentences)
        yield AskResponse(outcome=self._outcome(sentences, faults))

    def _read(self, state: State) -> AskStep:
        self._calls.require_wanted()
        step = AskStep(
            number=len(self._steps) + 1,
            question=state.question,
            tags=state.tags,
            during="" if self._memory.fixed_time else (state.during or "").strip(),
            match=state.match.model_dump_json(exclude_defaults=True) if state.match and state.match.patterns else "",
        )
        try:
            reading = self._memory.read(step)
        except WhilomError as error:
            if not self._steps or error.reason not in _MODELS_FAULTS:
                raise
            reading, step.error = Reading(), self._memory.masked(str(error))
        kept, found = self._desk.lay_out(state.keep, reading.items)
        step.kept.extend(_references(kept))
        step.found.extend(_references(found))
        is_partial = reading.is_partial or (step.match and len(found) < len(reading.items))
        step.hint = "; ".join(filter(None, [_PARTIAL if is_partial else "", reading.hint]))
        return step

    def _consult(self, steps_left: int, faults: Sequence[Fault] = ()) -> Answer:
        if not (steps_left or self._desk.items):
            return Answer(sentences=[])
        fixed_time = self._memory.fixed_time
        task = {
            "question": self._question,
            "dates": plain_dates(self._question, self._memory.asked_at),
            "today": day(self._memory.asked_at),
            "as_of": "all time" if fixed_time == ".." else fixed_time,
            "steps_left": steps_left,
        }
        prompt = self._desk.prompt(self._steps, faults, task)
        return self._calls.ask(instructions(), prompt, AnswerOrStep if steps_left else Answer)

    def _check(self, reply: Answer) -> tuple[list[Sentence], list[Fault]]:
        fixed_time = self._memory.fixed_time
        times = [*times_in(self._question, self._memory.asked_at), *iso_dates(fixed_time)]
        asked = Asked(f"{self._question}\n{fixed_time}", times)
        verdicts = [checked(each, self._desk.items, asked) for each in reply.sentences[:MOST_SENTENCES]]
        verdicts += [Fault(each.text, "there are too many sentences") for each in reply.sentences[MOST_SENTENCES:]]
        return [v for v in verdicts if isinstance(v, Sentence)], [v for v in verdicts if isinstance(v, Fault)]

    def _outcome(self, sentences: Sequence[Sentence], faults: Sequence[Fault]) -> AskOutcome:
        return AskOutcome(
            unknown=not sentences,
            dropped=len(faults),
            revisions=self._memory.revisions,
            model_calls=self._calls.count,
            input_tokens=self._calls.usage.input_tokens,
            output_tokens=self._calls.usage.output_tokens,
        )


def _request(step: AskStep) -> object:
    """All that decides what the step reads."""
    return step.match or words(step.question), set(step.tags), step.during


def _references(items: Iterable[Item]) -> Iterable[Citation]:
    distinct = {}
    for whole in (each for item in items for each in item.citations):
        bare = Citation()
        bare.CopyFrom(whole)
        bare.ClearField("quote")
        distinct[bare.SerializeToString()] = bare
    return distinct.values()
