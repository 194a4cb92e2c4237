"""Everything that can be set, each from the variable WHILOM_ and its name in capitals."""

from pathlib import Path
from typing import Annotated, Any, Self

import platformdirs
from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import Limits
from whilom.providers.embedder import DEFAULT_MODEL

_Memory = Annotated[str, Field(pattern=r"^\d+[kmgKMG]$")]
_Url = Annotated[str, Field(pattern=r"^(https?://.+)?$")]


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="WHILOM_", env_ignore_empty=True, frozen=True)

    listen: str = Field("127.0.0.1:7420", pattern=r"^.+:\d{1,5}$")
    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("whilom"))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("whilom"))

    neo4j_uri: str = Field("", pattern=r"^((neo4j|bolt)(\+s|\+ssc)?://[^@]+)?$")
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr = SecretStr("")
    neo4j_database: str = "neo4j"
    neo4j_heap: _Memory = "2g"
    neo4j_page_cache: _Memory = "1g"
    maven_mirror: _Url = ""

    erasure_secret: SecretStr = SecretStr("")

    llm_model: str = ""
    llm_base_url: _Url = "https://api.openai.com/v1"
    llm_api_key: SecretStr = SecretStr("")
    llm_timeout_seconds: PositiveFloat = 120
    llm_concurrency: PositiveInt = 8
    llm_requests_per_minute: PositiveFloat = 500
    llm_options: dict[str, Any] = Field(default_factory=dict)

    embedder_model: str = DEFAULT_MODEL
    embedder_base_url: _Url = ""
    embedder_api_key: SecretStr = SecretStr("")
    embedder_timeout_seconds: PositiveFloat = 30

    window_size: PositiveInt = 2_400
    job_attempts: PositiveInt = 5
    job_retry_seconds: PositiveFloat = 2
    job_lease_seconds: PositiveFloat = 15

    @classmethod
    def load(cls, **flags: Any) -> Self:
        """The environment, under any flags that were given."""
        try:
            return cls(**{name: value for name, value in flags.items() if value is not None})
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            source = f"--{name}" if name in ("data", "listen") and flags.get(name) else f"WHILOM_{name.upper()}"
            raise WhilomError(Reason.MISCONFIGURED, f"{source}: {_FORMS.get(name, first['msg'])}") from None
        except SettingsError:
            raise WhilomError(Reason.MISCONFIGURED, f"WHILOM_LLM_OPTIONS: {_FORMS['llm_options']}") from None


_FORMS = {
    "listen": "write it as HOST:PORT",
    "neo4j_uri": "write it as neo4j://HOST:7687, with the login in WHILOM_NEO4J_USER and WHILOM_NEO4J_PASSWORD",
    "llm_options": 'write it as a JSON object, such as {"temperature": 0}',
    **dict.fromkeys(("neo4j_heap", "neo4j_page_cache"), "write it as a size, such as 512m or 4g"),
    **dict.fromkeys(("llm_base_url", "embedder_base_url", "maven_mirror"), "it must start with http:// or https://"),
}
