"""The loop: read, show the model, and either follow the state that it passes on or check its answer."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from whilom.agent.calls import AbandonedError, Calls
from whilom.agent.checks import Asked, checked
from whilom.agent.figures import iso_dates
from whilom.agent.items import Item, day, plain_dates, times_in
from whilom.agent.memory import Memory
from whilom.agent.prompt import Desk, instructions
from whilom.agent.reply import MOST_SENTENCES, Answer, AnswerOrStep, State
from whilom.domain.errors import Reason, WhilomError
from whilom.v1.ask_pb2 import AskOutcome, AskResponse, AskStep, Citation

_MODELS_FAULTS = (Reason.INVALID_INPUT, Reason.IMPOSSIBLE_PERIOD, Reason.LIMIT_EXCEEDED, Reason.ENTITY_NOT_FOUND)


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
            self._steps.append(self._read(state))
            yield AskResponse(step=self._steps[-1])
            reply = self._consult(steps_left=max_steps - len(self._steps))
            if not (isinstance(reply, AnswerOrStep) and reply.next):
                break
            state = reply.next
            state.keep += [quote.ref for draft in reply.sentences for quote in draft.evidence]
        yield from self._conclude(reply)

    def _read(self, state: State) -> AskStep:
        step = AskStep(
            number=len(self._steps) + 1,
            question=state.question,
            tags=state.tags,
            during="" if self._memory.fixed_time else (state.during or "").strip(),
            match=(state.match or "").strip(),
        )
        try:
            read = self._memory.read(step)
        except WhilomError as error:
            if not self._steps or error.reason not in _MODELS_FAULTS:
                raise
            read, step.error = [], self._memory.masked(str(error))
        kept, found = self._desk.lay_out(state.keep, read)
        step.kept.extend(_references(kept))
        step.found.extend(_references(found))
        return step

    def _consult(self, steps_left: int) -> Answer:
        if not (steps_left or self._desk.items):
            return Answer(sentences=[])
        task = {
            "question": self._question,
            "dates": plain_dates(self._question, self._memory.asked_at),
            "today": day(self._memory.asked_at),
            "as_of": self._memory.fixed_time.strip("."),
            "steps_left": steps_left,
        }
        prompt = self._desk.prompt(self._steps, task)
        return self._calls.ask(instructions(), prompt, AnswerOrStep if steps_left else Answer)

    def _conclude(self, reply: Answer) -> Iterator[AskResponse]:
        memory, calls = self._memory, self._calls
        times = [*times_in(self._question, memory.asked_at), *iso_dates(memory.fixed_time)]
        asked = Asked(f"{self._question}\n{memory.fixed_time}", times)
        sentences = [s for each in reply.sentences[:MOST_SENTENCES] if (s := checked(each, self._desk.items, asked))]
        yield from (AskResponse(sentence=each) for each in sentences)
        outcome = AskOutcome(
            unknown=not sentences,
            dropped=len(reply.sentences) - len(sentences),
            revisions=memory.revisions,
            model_calls=calls.count,
            input_tokens=calls.usage.input_tokens,
            output_tokens=calls.usage.output_tokens,
        )
        yield AskResponse(outcome=outcome)


def _references(items: Iterable[Item]) -> Iterable[Citation]:
    distinct = {}
    for whole in (each for item in items for each in item.citations):
        bare = Citation()
        bare.CopyFrom(whole)
        bare.ClearField("quote")
        distinct[bare.SerializeToString()] = bare
    return distinct.values()
