"""One set-up for all the spaces whose names start alike."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from whilom.domain.chain import SpaceSettings, sha256
from whilom.domain.ontology import Ontology

INHERITED_SETTINGS = frozenset(
    "zone retention_days monthly_tokens batch_backfills redact_secrets consolidate fade_days".split()
)


class SetUp(BaseModel):
    model_config = ConfigDict(frozen=True)

    settings: SpaceSettings = SpaceSettings()
    ontology: Ontology = Ontology()

    def marks(self) -> dict[str, Any]:
        """Something short to compare each inherited part by."""
        ontology = sha256(self.ontology.model_dump(mode="json", exclude_defaults=True))
        return {**self.settings.model_dump(include=set(INHERITED_SETTINGS)), "ontology": ontology}
