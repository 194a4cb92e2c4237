"""How much one request may hold."""

import os

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from whilom.domain.errors import Reason, WhilomError

KIB = 1024
MIB = 1024 * KIB
LONGEST_KEY_BYTES = 4 * KIB
"""Names and predicates are keys of Neo4j's indexes, which refuse one of about twice this."""
_OF_READERS = ("max_file_bytes", "max_unpacked_bytes", "max_archive_depth")
"""These apply wherever files are read, which for `whilom ingest` is the caller's machine."""


class Limits(BaseModel):
    """Each is a setting: `max_depth` is WHILOM_MAX_DEPTH."""

    model_config = ConfigDict(defer_build=True, frozen=True)

    max_request_bytes: PositiveInt = 64 * MIB
    max_episode_bytes: PositiveInt = 16 * MIB
    max_upload_bytes: PositiveInt = 2 * 1024 * MIB
    max_file_bytes: PositiveInt = 256 * MIB
    max_unpacked_bytes: PositiveInt = 8 * 1024 * MIB
    max_archive_depth: PositiveInt = 5
    max_episodes: PositiveInt = 1_000
    max_sections: PositiveInt = 20_000
    max_queued_jobs: PositiveInt = 2_000
    max_claims: PositiveInt = 10_000
    max_claim_bytes: PositiveInt = 256 * KIB
    max_participants: PositiveInt = 1_000
    max_name_bytes: int = Field(KIB, gt=0, le=LONGEST_KEY_BYTES)
    max_tags: PositiveInt = 100
    max_metadata_bytes: PositiveInt = 64 * KIB
    max_ontology_bytes: PositiveInt = MIB
    max_memos: PositiveInt = 100
    max_context_tokens: PositiveInt = 32_000
    max_question_bytes: PositiveInt = 8 * KIB
    max_spaces: PositiveInt = 16
    max_depth: PositiveInt = 6
    max_results: PositiveInt = 1_000
    max_match_facts: PositiveInt = 100_000
    max_match_rows: PositiveInt = 100_000
    max_match_steps: PositiveInt = 2_000_000

    @classmethod
    def of_environment(cls) -> "Limits":
        """For readers that run outside the service."""
        try:
            return cls.model_validate({n: v for n in _OF_READERS if (v := os.environ.get(f"WHILOM_{n.upper()}"))})
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0]).upper()
            raise WhilomError(Reason.MISCONFIGURED, f"WHILOM_{name}: write it as a whole number above 0") from None

    def require(self, limit: str, size: int, what: str) -> None:
        """Refuse `what` if its size is past the limit of that name."""
        allowed = getattr(self, limit)
        if size > allowed:
            unit = " bytes" if limit.endswith("_bytes") else ""
            where = "" if limit in _OF_READERS else " on the service"
            raise WhilomError(
                Reason.LIMIT_EXCEEDED,
                f"{what} is {size:,}{unit}, over the limit of {allowed:,}; "
                f"stay within it, or raise WHILOM_{limit.upper()}{where}",
            )
