"""Reads the samples as a worker would, and judges both the result and the calls that it took."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from whilom.domain.episodes import Window
from whilom.domain.errors import WhilomError
from whilom.domain.ontology import starter_ontology
from whilom.providers.failures import FormatError, MalformedError, ModelError, TooLongError, TruncatedError
from whilom.providers.llm import Call
from whilom.server.models import choose_extractor
from whilom.server.settings import Settings
from whilom.tools.doctor.findings import Finding, State
from whilom.tools.doctor.samples import TELLING, full_window, short_window
from whilom_ingest.drafts import Extractor
from whilom_ingest.grounding import Grounded, ground
from whilom_ingest.wordings import Wordings

# English takes about 4. No tokeniser comes near this.
_MOST_CHARACTERS_A_TOKEN = 8
# No context is so small. A server that says less is counting something else.
_FEWEST_CREDIBLE_TOKENS = 256
_LARGER_CONTEXT = "give the server a context of 8,192 tokens or more, or lower WHILOM_WINDOW_SIZE"


@dataclass(frozen=True, slots=True)
class _Trial:
    window: Window
    grounded: Grounded
    calls: Sequence[Call]

    def failures(self, kind: type[ModelError]) -> int:
        return sum(isinstance(call.failure, kind) for call in self.calls)

    @property
    def largest(self) -> Call | None:
        """Of the calls whose prompts the server counted."""
        counted = [call for call in self.calls if call.usage.input_tokens >= _FEWEST_CREDIBLE_TOKENS]
        return max(counted, key=lambda call: call.prompt_characters, default=None)


def examine_extraction(settings: Settings) -> Iterator[Finding]:
    calls: list[Call] = []
    check = "extraction"
    try:
        extractor = choose_extractor(settings, partial(_note, calls))
        short = _try(extractor, short_window(), calls)
        findings = [*_uncounted(short), *_cut(short, None), _facts(check, short, extractor.name)]
        yield from findings
        if not settings.llm_model:
            return
        yield _schema(short, settings)
        if any(each.state is State.WRONG for each in findings):
            return
        check = "full window"
        full = _try(extractor, full_window(settings.window_size), calls)
    except (ModelError, WhilomError) as error:
        yield Finding(check, State.WRONG, str(error))
        return
    yield from (*_cut(full, short), *_overflow(full), _facts(check, full, extractor.name))
    yield _time([*short.calls, *full.calls], settings.llm_timeout_seconds)


def _note(calls: list[Call], call: Call) -> None:
    """A model with no room for two facts would otherwise be asked about ever smaller parts, for minutes."""
    if isinstance(call.failure, TruncatedError):
        raise ModelError(
            f"{call.failure}; if {call.usage.output_tokens:,} tokens should do, try another WHILOM_LLM_MODEL"
        )
    calls.append(call)


def _try(extractor: Extractor, window: Window, calls: list[Call]) -> _Trial:
    calls.clear()
    wordings = Wordings(starter_ontology())
    reading = extractor.read(window, wordings.ontology)
    return _Trial(window, ground(reading.drafts, window, wordings, extractor.name), tuple(calls))


def _facts(check: str, trial: _Trial, extractor: str) -> Finding:
    wanted = {passage.text for passage in trial.window.passages if passage.text in TELLING}
    read = wanted & {passage.text for passage, _ in trial.grounded.claims}
    summary = f"{extractor} read {len(read)} of the sample's {len(wanted)} facts"
    if read == wanted:
        return Finding(check, State.OK, summary)
    if dropped := trial.grounded.dropped:
        summary += f", and {dropped.total()} of its own were dropped ({'; '.join(dropped)})"
    is_full = bool(trial.window.context)
    fix = (
        f"if the prompt is being cut, {_LARGER_CONTEXT}" if is_full else "set WHILOM_LLM_MODEL to a more capable model"
    )
    return Finding(check, State.WARNING if read else State.WRONG, f"{summary}; {fix}")


def _schema(trial: _Trial, settings: Settings) -> Finding:
    if "response_format" in settings.llm_options:
        return Finding("schema", State.SKIPPED, "WHILOM_LLM_OPTIONS sets response_format")
    if refusals := trial.failures(FormatError):
        taken = '{"type": "json_object"}' if refusals == 1 else "null"
        message = (
            "the server refuses JSON schemas, so the prompt shows the schema; "
            f'"response_format": {taken} in WHILOM_LLM_OPTIONS stops Whilom trying'
        )
        return Finding("schema", State.WARNING, message)
    if trial.failures(MalformedError):
        message = (
            "the server ignores the JSON schema, and a reply needed a second call; "
            "turn on its structured output, or try another WHILOM_LLM_MODEL"
        )
        return Finding("schema", State.WARNING, message)
    return Finding("schema", State.OK, "the server takes a strict JSON schema, and the reply fitted it")


def _overflow(trial: _Trial) -> Iterator[Finding]:
    if trial.failures(TooLongError):
        message = f"a full window is too long for the server, and took {len(trial.calls)} calls; {_LARGER_CONTEXT}"
        yield Finding("context", State.WARNING, message)


def _uncounted(trial: _Trial) -> Iterator[Finding]:
    if not trial.largest and (tokens := max((call.usage.input_tokens for call in trial.calls), default=0)):
        message = f"the server counted only {tokens} tokens of the prompt; unless it cached the rest, {_LARGER_CONTEXT}"
        yield Finding("context", State.WARNING, message)


def _cut(trial: _Trial, shorter: _Trial | None) -> Iterator[Finding]:
    """Ollama drops what does not fit and answers as if all were well. Only its count of tokens tells."""
    if not (call := trial.largest):
        return
    fewest = call.prompt_characters / _MOST_CHARACTERS_A_TOKEN
    if shorter and (known := shorter.largest) and known.prompt_characters < call.prompt_characters:
        more = call.prompt_characters - known.prompt_characters
        fewest = known.usage.input_tokens + more / _MOST_CHARACTERS_A_TOKEN
    if call.usage.input_tokens < fewest:
        message = (
            f"the server cuts prompts in silence: it read {call.usage.input_tokens:,} tokens of about "
            f"{call.prompt_characters // 4:,}; give it a context of 8,192 or more (for Ollama, OLLAMA_CONTEXT_LENGTH)"
        )
        yield Finding("context", State.WRONG, message)


def _time(calls: Sequence[Call], timeout: float) -> Finding:
    slowest = max(call.seconds for call in calls)
    summary = f"the slowest call took {slowest:.1f} s of the {timeout:g} s allowed"
    # A window that is full of facts has a reply of several times the sample's length.
    if slowest < timeout / 4:
        return Finding("time", State.OK, summary)
    fix = "raise WHILOM_LLM_TIMEOUT_SECONDS, and keep WHILOM_LLM_CONCURRENCY to what the server runs at once"
    return Finding("time", State.WARNING, f"{summary}, and longer replies take longer; {fix}")
