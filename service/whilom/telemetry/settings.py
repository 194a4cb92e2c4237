"""Where metrics, traces and logs go."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict
from pydantic_core import PydanticCustomError

_HOST = r"([\w.-]+|\[[\w:.%]+\])"
_HIGHEST_PORT = 65_535


def _address(pattern: str, form: str) -> AfterValidator:
    def check(value: str) -> str:
        found = re.fullmatch(pattern, value, re.ASCII)
        if value and not (found and int(found["port"]) <= _HIGHEST_PORT):
            raise PydanticCustomError("address", "write it as {form}", {"form": form})
        return value

    return AfterValidator(check)


class TelemetrySettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    monitor_listen: Annotated[str, _address(rf"{_HOST}:(?P<port>\d{{1,5}})", "HOST:PORT")] = ""
    otlp_endpoint: Annotated[
        str, _address(rf"https?://{_HOST}:(?P<port>\d{{1,5}})/?", "http://HOST:4317 or https://HOST:4317, for gRPC")
    ] = ""
    log_format: Literal["text", "json"] = "text"
    """Only checked here. The log starts before the settings are loaded, and reads the variable itself."""
