"""The settings of authentication, TLS and each caller's share."""

from pydantic import BaseModel, ConfigDict


class AccessSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    def require_safe_on(self, listen: str) -> None:
        """Refuse to let strangers in by accident."""
