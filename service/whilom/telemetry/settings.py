"""Where metrics, traces and logs go."""

from pydantic import BaseModel, ConfigDict


class TelemetrySettings(BaseModel):
    model_config = ConfigDict(frozen=True)
