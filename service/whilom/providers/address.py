"""Where a base URL says that requests go. Azure's two forms are told apart by the URL alone."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote, urlsplit

_OPERATION = re.compile(r"/(chat/completions|embeddings|rerank)$")
_AZURE_HOST = re.compile(r"\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$")


@dataclass(frozen=True, slots=True)
class Address:
    base: str
    query: dict[str, str]
    """Apart from the base, since the `openai` package would put an operation's path after it."""

    @property
    def is_azure_versioned(self) -> bool:
        return "api-version" in self.query


def to_address(url: str, model: str) -> Address:
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    # Azure's portal, and the manuals of rerankers, show the URL of a whole operation.
    path = _OPERATION.sub("", parts.path.rstrip("/"))
    if path in ("", "/openai"):
        if "api-version" in query:
            path = f"/openai/deployments/{quote(model, safe='')}"
        elif _AZURE_HOST.search(parts.hostname or ""):
            path = "/openai/v1"
    return Address(f"{parts.scheme}://{parts.netloc}{path}", query)
