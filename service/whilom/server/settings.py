"""Everything that can be set, each from the variable WHILOM_ and its name in capitals."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import AfterValidator, Field, HttpUrl, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import Limits
from whilom.providers.embedder import DEFAULT_MODEL
from whilom.server.access.settings import AccessSettings
from whilom.telemetry.settings import TelemetrySettings

_OWN_FIELDS = ("messages", "stream", "input", "encoding_format")
_RERANKER_FIELDS = ("query", "documents", "top_n")


def _well_formed(url: str) -> str:
    if url:
        HttpUrl(url)
    return url


def _has_an_address(uri: str) -> str:
    """The driver meets a bad host or port with a bare ValueError, or not until it connects."""
    parts = urlsplit(uri)
    if uri and (not parts.hostname or parts.port == 0):
        raise ValueError
    return uri


def _fit_for_a_header(secret: SecretStr) -> SecretStr:
    """The HTTP library would refuse it only when it is sent, and repeat it in the error."""
    # A secret that was read from a file often ends in a newline.
    value = secret.get_secret_value().strip()
    if not (value.isascii() and value.isprintable()):
        raise ValueError
    return SecretStr(value)


def _without(own_fields: tuple[str, ...], options: dict[str, Any]) -> dict[str, Any]:
    if any(name in options for name in own_fields):
        raise ValueError
    return options


_Seconds = Annotated[float, Field(gt=0, le=86_400)]
"""Sockets and locks take no wait that is endless."""
_Memory = Annotated[str, Field(pattern=r"^\d+[kmgKMG]$")]
_Url = Annotated[str, Field(pattern=r"^(https?://\S+)?$"), AfterValidator(_well_formed)]
_Neo4jUri = Annotated[str, Field(pattern=r"^((neo4j|bolt)(\+s|\+ssc)?://[^@]+)?$"), AfterValidator(_has_an_address)]
_HeaderValue = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]
_Headers = dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$")], _HeaderValue]
_Options = Annotated[dict[str, Any], AfterValidator(partial(_without, _OWN_FIELDS))]
_RerankerOptions = Annotated[dict[str, Any], AfterValidator(partial(_without, _RERANKER_FIELDS))]


class Settings(BaseSettings, Limits, AccessSettings, TelemetrySettings):
    model_config = SettingsConfigDict(env_prefix="WHILOM_", env_ignore_empty=True, frozen=True)

    role: Literal["all", "api", "worker"] = "all"
    drain_seconds: float = Field(20, gt=0, le=3_600)
    listen: str = Field("127.0.0.1:7420", pattern=r"^.+:\d{1,5}$")
    http: str = ""
    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("whilom"))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("whilom"))

    neo4j_uri: _Neo4jUri = ""
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr = SecretStr("")
    neo4j_database: str = "neo4j"
    neo4j_heap: _Memory = "2g"
    neo4j_page_cache: _Memory = "1g"
    maven_mirror: _Url = ""

    erasure_secret: SecretStr = SecretStr("")

    llm_model: str = ""
    llm_base_url: _Url = "https://api.openai.com/v1"
    llm_api_key: _HeaderValue = SecretStr("")
    llm_headers: _Headers = Field(default_factory=dict)
    llm_timeout_seconds: _Seconds = 120
    llm_concurrency: PositiveInt = 8
    llm_requests_per_minute: PositiveFloat = 500
    llm_options: _Options = Field(default_factory=dict)
    max_ask_steps: PositiveInt = 10

    embedder_model: str = DEFAULT_MODEL
    embedder_base_url: _Url = ""
    embedder_api_key: _HeaderValue = SecretStr("")
    embedder_headers: _Headers = Field(default_factory=dict)
    embedder_timeout_seconds: _Seconds = 30
    embedder_options: _Options = Field(default_factory=dict)

    reranker_model: str = ""
    reranker_base_url: _Url = ""
    reranker_api_key: _HeaderValue = SecretStr("")
    reranker_headers: _Headers = Field(default_factory=dict)
    reranker_timeout_seconds: _Seconds = 10
    reranker_options: _RerankerOptions = Field(default_factory=dict)

    recall_floor: float = Field(0.1, ge=0, le=1)

    window_size: PositiveInt = 2_400
    job_attempts: PositiveInt = 5
    job_retry_seconds: PositiveFloat = 2
    job_lease_seconds: _Seconds = 15

    @classmethod
    def load(cls, **flags: Any) -> Self:
        """The environment, under any flags that were given."""
        try:
            settings = cls(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            source = f"--{name}" if name in ("data", "listen", "role") and flags.get(name) else f"WHILOM_{name.upper()}"
            cause = _FORMS.get(name) or first["msg"].removeprefix("Value error, ")
            raise WhilomError(Reason.MISCONFIGURED, f"{source}: {cause}") from None
        except SettingsError as error:
            # Only its message says which variable is not JSON.
            name = re.findall(r'field "(\w+)"', str(error))[0]
            form = _FORMS.get(name, "write it as JSON")
            raise WhilomError(Reason.MISCONFIGURED, f"WHILOM_{name.upper()}: {form}") from None
        if bool(settings.reranker_model) != bool(settings.reranker_base_url):
            message = "a reranker needs both WHILOM_RERANKER_MODEL and WHILOM_RERANKER_BASE_URL; set both, or neither"
            raise WhilomError(Reason.MISCONFIGURED, message)
        return settings


_MODELS = ("llm", "embedder", "reranker")
_FORMS = {
    "role": "write all, api or worker",
    "listen": "write it as HOST:PORT",
    "neo4j_uri": "write it as neo4j://HOST:7687, with the login in WHILOM_NEO4J_USER and WHILOM_NEO4J_PASSWORD",
    "llm_options": 'write it as a JSON object, such as {"temperature": 0}, without messages or stream',
    "embedder_options": 'write it as a JSON object, such as {"dimensions": 512}, without input or encoding_format',
    "reranker_options": 'write it as a JSON object, such as {"priority": 1}, without query, documents or top_n',
    **{f"{each}_headers": 'write it as a JSON object in ASCII, such as {"X-Team": "a"}' for each in _MODELS},
    **{f"{each}_api_key": "it may hold only printable ASCII; copy it again" for each in _MODELS},
    **dict.fromkeys(("neo4j_heap", "neo4j_page_cache"), "write it as a size, such as 512m or 4g"),
    **dict.fromkeys(
        (*(f"{each}_base_url" for each in _MODELS), "maven_mirror", "jwt_jwks_url"),
        "write it as an http:// or https:// URL",
    ),
}
