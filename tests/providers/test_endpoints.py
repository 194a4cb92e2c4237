"""What is sent to each kind of endpoint, and what is made of its answers, through the real `openai` client."""

import json
import time
from email.utils import formatdate

import pytest

from support.scripted_model import Reply, ScriptedModel, content, embeddings, error, fact, facts, relevance, three_words
from whilom.domain.episodes import Episode, Passage, Window
from whilom.domain.errors import WhilomError
from whilom.domain.moments import parse_moment
from whilom.domain.ontology import starter_ontology
from whilom.providers.address import to_address
from whilom.providers.batch_files import RecordedLlm, request_line
from whilom.providers.failures import ModelError, QuotaError, RefusedError, TooLongError, Usage
from whilom.server.models import choose_embedder, choose_extractor, choose_reranker
from whilom.server.settings import Settings
from whilom_ingest.llm.reply import MOST_FACTS, Facts

BEES = "Al keeps bees."


def reader(model, **overrides):
    given = {"llm_model": "m", "llm_base_url": model.url, "llm_requests_per_minute": 1e6, **overrides}
    extractor = choose_extractor(Settings.load(**given))

    def read(*texts):
        episode = Episode(id="e", text="", said=parse_moment("2024", "UTC"))
        passages = tuple(Passage(str(n), episode, text, 0) for n, text in enumerate(texts or [BEES]))
        return extractor.read(Window(passages), starter_ontology())

    return read


def embedder(model, **overrides):
    return choose_embedder(Settings.load(**{"embedder_model": "m", "embedder_base_url": model.url, **overrides}))


def failure(model, reply, **overrides):
    model.always(reply)
    with pytest.raises(ModelError) as raised:
        reader(model, **overrides)()
    return raised.value


def both(model, url, **settings):
    """The calls of an LLM and an embedder that have the same settings."""
    settings["base_url"] = model.url.removesuffix("/v1") + url
    model.script = lambda call: embeddings(4)(call) if "input" in call.body else three_words(call)
    reader(model, **{f"llm_{name}": value for name, value in settings.items()})()
    embedder(model, **{f"embedder_{name}": value for name, value in settings.items()}).embed(["a"])
    return model.calls


def message(**fields):
    return Reply({"choices": [{"finish_reason": fields.pop("finish_reason", None), "message": fields}]})


def formats(model):
    return [call.body.get("response_format", {}).get("type") for call in model.calls]


def shows_schema(call):
    return '"$defs"' in call.body["messages"][0]["content"]


@pytest.mark.parametrize(
    ("url", "path", "header"),
    [
        ("/?api-version=2024-10-21", "/openai/deployments/m/{}?api-version=2024-10-21", "api-key"),
        ("/openai/deployments/d?api-version=1", "/openai/deployments/d/{}?api-version=1", "api-key"),
        ("/openai/deployments/d/chat/completions?api-version=1", "/openai/deployments/d/{}?api-version=1", "api-key"),
        ("/openai/v1/", "/openai/v1/{}", "authorization"),
        ("/v1?team=a", "/v1/{}?team=a", "authorization"),
    ],
)
def test_the_url_decides_the_path_and_how_the_key_is_sent(model, url, path, header):
    calls = both(model, url, api_key="the-key\n")
    assert [call.path for call in calls] == [path.format("chat/completions"), path.format("embeddings")]
    for call in calls:
        sent = {name: value for name, value in call.headers.items() if name in ("api-key", "authorization")}
        assert sent == {header: "the-key" if header == "api-key" else "Bearer the-key"}


@pytest.mark.parametrize(
    ("ending", "path"),
    [("", "/v1/rerank"), ("/rerank/", "/v1/rerank"), ("/rerank?team=a", "/v1/rerank?team=a")],
)
def test_a_rerankers_url_may_be_that_of_the_whole_operation(model, ending, path):
    model.script = relevance(lambda _: 2)
    reranker = choose_reranker(Settings.load(reranker_model="m", reranker_base_url=model.url + ending))
    assert (reranker.log_odds("Who?", [BEES]), model.calls[0].path) == ([2], path)


def test_a_bare_azure_resource_means_its_v1_form():
    assert to_address("https://mine.openai.azure.com/", "m").base == "https://mine.openai.azure.com/openai/v1"


@pytest.mark.parametrize("url", ["/v1", "/?api-version=1"])
@pytest.mark.parametrize("key", ["", "ours"])
def test_no_variable_of_another_program_reaches_a_request(model, monkeypatch, url, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "API_VERSION", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", "stray")
    for name in ("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"):
        monkeypatch.setenv(name, "stray")
    for name in ("OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT"):
        monkeypatch.setenv(name, f"{model.url}/stray")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: stray\nAuthorization: Bearer stray\nUser-Agent: stray")
    calls = both(model, url, api_key=key)
    assert "stray" not in str([(call.path, call.headers) for call in calls])
    assert [("ours" in str(call.headers)) for call in calls] == [bool(key)] * 2


def test_headers_and_options_pass_through(model):
    headers = {"x-gateway": "gate-secret", "AUTHORIZATION": "Basic other"}
    for call in both(model, "/v1", api_key="k", headers=headers, options={"provider": {"order": ["a"]}}):
        assert (call.headers["x-gateway"], call.headers["authorization"]) == ("gate-secret", "Basic other")
        assert call.body["provider"] == {"order": ["a"]}


@pytest.mark.parametrize("status", [200, 400, 403, 429, 500])
def test_a_header_is_as_secret_as_the_key(model, status):
    given = {"llm_headers": {"X-Gateway": "Bearer gate-secret"}, "llm_api_key": "key-secret"}
    assert "-secret" not in str(failure(model, error(status, "bad gate-secret and key-secret"), **given))
    assert "-secret" not in repr(Settings.load(**given))


def test_a_redirect_is_not_followed(model):
    with ScriptedModel() as elsewhere:
        refusal = failure(model, error(307, location=f"{elsewhere.url}/chat/completions"))
    assert ("WHILOM_LLM_BASE_URL" in str(refusal), elsewhere.calls) == (True, [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LLM_HEADERS", "X-Key: hush"),
        ("LLM_HEADERS", '{"X Key": "hush"}'),
        ("EMBEDDER_HEADERS", '{"X-Key": "hush\\r\\nmore"}'),
        ("EMBEDDER_OPTIONS", "{"),
        ("LLM_OPTIONS", '{"stream": true}'),
        ("LLM_API_KEY", "hush…"),
        ("LLM_BASE_URL", "http://127.0.0.1:hush/v1"),
        ("LLM_TIMEOUT_SECONDS", "inf"),
        ("EMBEDDER_TIMEOUT_SECONDS", "1e12"),
        ("RERANKER_TIMEOUT_SECONDS", "inf"),
        ("JOB_LEASE_SECONDS", "inf"),
        ("NEO4J_URI", "bolt://[::1"),
        ("NEO4J_URI", "bolt://127.0.0.1:hush"),
    ],
)
def test_a_malformed_setting_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(f"WHILOM_{name}", value)
    with pytest.raises(WhilomError, match=f"^WHILOM_{name}: (?!.*hush)"):
        Settings.load()


@pytest.mark.parametrize(
    "refusal",
    [
        Reply({"error": {"message": "Too much.", "code": "context_length_exceeded"}}, 400),
        Reply({"object": "error", "message": "This model's maximum context length is 4096 tokens."}, 400),
        error(400, "The decoder prompt (length 17772) is longer than the maximum model length of 16384."),
        error(400, "request (8293 tokens) exceeds the available context size (8192 tokens), try increasing it"),
        error(400, "prompt too long; exceeded max context length by 1025 tokens"),
        Reply({"error": "tokens to keep from the initial prompt is greater than the context length"}, 400),
        error(400, "prompt is too long: 213462 tokens > 200000 maximum"),
        Reply([{"error": {"message": "The input token count (9) exceeds the maximum number of tokens"}}], 400),
        error(429, "Request too large for m on tokens per min (TPM): Limit 30000, Requested 35000"),
        Reply(b"<html>nginx</html>", 413),
        Reply({"error": {"code": 400, "message": "This endpoint's maximum context length is 4096 tokens."}}),
    ],
    ids=[
        "OpenAI",
        "vLLM",
        "vLLM engine",
        "llama.cpp",
        "Ollama",
        "LM Studio",
        "Anthropic",
        "Gemini",
        "429",
        "413",
        "200",
    ],
)
def test_each_servers_way_of_saying_too_long_halves_the_window(model, refusal):
    model.script = lambda call: refusal if len(call.texts) > 2 else three_words(call)
    reading = reader(model)(*(f"P{n} keeps bees." for n in range(8)))
    assert [(draft.passage, draft.parts[0].text) for draft in reading.drafts] == [(n, f"P{n}") for n in range(8)]
    assert [len(call.texts) for call in model.calls] == [8, 4, 2, 2, 2, 2]


def test_context_goes_last_and_what_a_hopeless_window_cost_is_counted(model):
    too_long = error(400, "maximum context length")
    model.script = lambda call: too_long if "Bo keeps bees." in call.texts else three_words(call)
    with pytest.raises(TooLongError, match="larger context") as raised:
        reader(model)(BEES, "Bo keeps bees.")
    assert [(len(call.lines), len(call.texts)) for call in model.calls] == [(2, 2), (1, 1), (2, 1), (1, 1)]
    assert raised.value.usage == Usage(100, 10)


def test_azures_content_filter_is_a_refusal_that_names_the_kind(model):
    results = {"hate": {"filtered": False}, "violence": {"filtered": True, "severity": "high"}}
    inner = {"code": "ResponsibleAIPolicyViolation", "content_filter_result": results}
    refusal = failure(model, Reply({"error": {"message": "no", "code": "content_filter", "innererror": inner}}, 400))
    assert isinstance(refusal, RefusedError)
    assert ("content filter refused this text (violence)" in str(refusal), len(model.calls)) == (True, 1)


@pytest.mark.parametrize(
    ("reply", "is_final", "wording"),
    [
        (Reply({"error": {"code": "DeploymentNotFound", "message": "none"}}, 404), True, "no such model.*_MODEL"),
        (error(404, 'model "m" not found, try pulling it first'), True, "no such model.*_MODEL"),
        (Reply(b"404 page not found", 404), True, "_BASE_URL"),
        (error(501, "This server does not support it"), True, "_MODEL and _BASE_URL"),
        (error(400, "Unsupported value: 'temperature'"), True, "temperature in WHILOM_LLM_OPTIONS"),
        (message(finish_reason="content_filter"), True, "content filter"),
        (message(content="<think>{", finish_reason="length"), True, "reasoning used up"),
        (message(content="", reasoning_content="Hm."), False, "but for reasoning"),
        (message(content='{"facts": []}', finish_reason="error"), False, "provider failed"),
        (Reply(b"<html>Sign in</html>", headers={"Content-Type": "text/html"}), False, "not JSON.*Sign in.*_BASE_URL"),
        (Reply(b'{"choices": [\xff'), False, "not JSON"),
        (Reply(b""), False, "not JSON"),
        (Reply([]), False, "not a JSON object"),
        (Reply({"choices": []}), False, "not a chat completion"),
        (Reply({"choices": "no"}), False, "not a chat completion"),
        (Reply({"error": "upstream died"}), False, "upstream died"),
        (Reply({"error": {"code": 401, "message": "no"}}), True, "_API_KEY"),
    ],
)
def test_a_failure_says_what_to_change_and_whether_to_try_again(model, reply, is_final, wording):
    model.always(reply)
    with pytest.raises(ModelError, match=wording) as raised:
        reader(model, llm_options={"temperature": 0})()
    assert (isinstance(raised.value, RefusedError), len(model.calls)) == (is_final, 1)


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {"retry_after": "7"}, 7),
        (503, {"retry_after": "7"}, 7),
        (429, {"retry_after": "7", "retry_after_ms": "250"}, 0.25),
        (429, {"retry_after": "Fri, 31 Dec 9999 23:59:59 GMT"}, 24 * 3600),
        (429, {"retry_after": "Sun Nov  6 08:49:37 1994"}, None),
        (429, {"retry_after": "nan", "retry_after_ms": "soon"}, None),
    ],
)
def test_the_wait_that_a_server_asks_for_is_read(model, status, headers, seconds):
    waiting = failure(model, error(status, **headers))
    assert (type(waiting), waiting.retry_after) == (QuotaError, seconds)


def test_retry_after_may_be_a_date(model):
    waiting = failure(model, error(429, retry_after=formatdate(time.time() + 7200, usegmt=True)))
    assert 3600 < waiting.retry_after <= 7200


@pytest.mark.parametrize(
    ("taken", "tried"),
    [
        ("json_object", ["json_schema", "json_object", "json_object"]),
        (None, ["json_schema", "json_object", None, None]),
    ],
)
def test_the_strictest_format_that_a_server_takes_is_found_once(model, taken, tried):
    refusal = error(400, "This response_format type is unavailable now")
    model.script = lambda call: three_words(call) if formats(model)[-1] == taken else refusal
    read = reader(model)
    assert (len(read().drafts), len(read().drafts), formats(model)) == (1, 1, tried)
    assert [shows_schema(call) for call in model.calls] == [each != "json_schema" for each in tried]


def test_a_refusal_that_no_format_mends_does_not_loosen_later_calls(model):
    model.in_turn(*[error(400, "bad request, whose response_format was fine")] * 3)
    read = reader(model)
    with pytest.raises(RefusedError):
        read()
    read()
    assert formats(model)[-1] == "json_schema"


@pytest.mark.parametrize("given", [{"type": "json_object"}, None])
def test_an_option_can_fix_the_format(model, given):
    reader(model, llm_options={"response_format": given})()
    (call,) = model.calls
    assert (call.body.get("response_format"), shows_schema(call)) == (given, True)


def test_a_server_that_ignores_the_schema_costs_one_repair_and_is_then_shown_it(model):
    model.script = lambda call: three_words(call) if shows_schema(call) else content('{"memories": []}')
    read = reader(model)
    assert [(len(each.drafts), each.input_tokens) for each in (read(), read())] == [(1, 200), (1, 100)]
    *_, echo, request = model.calls[1].body["messages"]
    assert (echo["content"], "facts missing" in request["content"]) == ('{"memories": []}', True)
    assert formats(model) == ["json_schema"] * 3


def test_there_is_one_repair_and_its_size_is_bounded(model):
    refusal = failure(model, content("la \ud800 " * 100_000))
    assert (isinstance(refusal, RefusedError), refusal.usage, len(model.calls)) == (False, Usage(200, 20), 2)
    assert len(model.calls[1].body["messages"][2]["content"]) <= 2_000


def test_a_reply_that_the_provider_itself_found_malformed_is_repaired(model):
    model.in_turn(Reply({"error": {"code": "json_validate_failed", "failed_generation": "Sure!"}}, 400))
    assert len(reader(model)().drafts) == 1


def test_content_may_come_in_parts_and_may_quote_a_reasoning_tag(model):
    text = "Al typed </think> once."
    answer = facts(fact(text, "typed", who="Al")).body["choices"][0]["message"]["content"]
    model.always(message(content=[{"type": "thinking", "thinking": "{"}, {"type": "text", "text": answer}]))
    assert [draft.quote for draft in reader(model)(text).drafts] == [text]


def test_an_embedder_with_a_small_context_gets_smaller_batches_and_then_shorter_texts(model):
    refusal = error(500, "input (726 tokens) is too large to process. increase the physical batch size")
    model.script = lambda call: refusal if len(json.dumps(call.body["input"])) > 700 else embeddings(4)(call)
    texts = ["a" * 400, "", "b" * 3000, "c" * 400]
    together = embedder(model).embed(texts)
    assert [each.tolist() for each in together] == [embedder(model).embed([text])[0].tolist() for text in texts]
    assert all(text for call in model.calls for text in call.body["input"])


@pytest.mark.parametrize(
    "body",
    [
        b"<html></html>",
        {"data": None},
        {"data": [{"embedding": [1.0]}]},
        {"data": [{"embedding": [1.0]}, {"embedding": [1.0, 2.0]}]},
        {"data": [{"embedding": [1.0]}, {"embedding": [0.0]}]},
        {"data": [{"embedding": [1.0]}, {"embedding": [float("nan")]}]},
    ],
)
def test_what_is_not_a_vector_for_each_text_is_a_named_failure(model, body):
    model.always(Reply(body))
    with pytest.raises(ModelError, match="WHILOM_EMBEDDER_"):
        embedder(model).embed(["a", "b"])


def test_a_malformed_fact_in_a_truncated_reply_costs_only_itself(model):
    good = fact(BEES, "keeps", subject="Al", object="bees")
    model.always(content(json.dumps({"facts": [{**good, "status": "perhaps"}, good, good]})[:-30], "length"))
    reading = reader(model)()
    assert ([draft.quote for draft in reading.drafts], reading.cut_short) == (["", BEES], 1)


@pytest.mark.parametrize("stray", [{"quote": None}, fact("Al keeps ants.", "keeps", message=99, subject="Al")])
def test_a_stray_fact_in_a_full_reply_skips_no_passage(model, stray):
    full = facts(*[fact(BEES, "keeps", subject="Al", object="bees")] * (MOST_FACTS - 1), stray)
    model.script = lambda call: full if BEES in call.texts else three_words(call)
    reading = reader(model)(BEES, "Bo keeps goats.", "Cy keeps hens.")
    assert [draft.quote for draft in reading.drafts] == [
        BEES,
        stray["quote"] or "",
        "Bo keeps goats.",
        "Cy keeps hens.",
    ]


def test_the_words_of_a_recorded_failure_can_be_stored():
    cut = {"model": "m\ud83d", "error": {"message": "bad \ud83d"}}
    recorded = RecordedLlm([{**request_line("m", {}, "Read.", BEES, Facts), "response": {"body": cut}}])
    assert recorded.model == "m?"
    with pytest.raises(ModelError, match=r"failed \(bad \?\)"):
        recorded.ask("Read.", BEES, Facts)


def test_a_recorded_reply_may_be_as_loose_as_a_live_one():
    loose = message(content=[{"type": "text", "text": '{"facts": []}'}], finish_reason="eos")
    line = {**request_line("m", {}, "Read.", BEES, Facts), "response": {"body": loose.body}}
    assert RecordedLlm([line]).ask("Read.", BEES, Facts) == (Facts(facts=[]), Usage())
