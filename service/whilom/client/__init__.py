"""The Python client. Replies are the messages of `whilom.v1`, whose protos document every field.

with Client() as client:
    memory = client.space("mira")
    memory.remember("I joined Halden yesterday.", speaker="Mira")
    memory.wait()
    print(memory.recall("Where does Mira work?").facts[0].text)
"""

from whilom.client.asynchronous import AsyncClient, AsyncSpace
from whilom.client.blocking import Client, Space
from whilom.client.keywords import Bounds, Change, Scope, UploadOptions
from whilom.client.listings import AsyncListing, Listing
from whilom.client.memory import BlockEdit
from whilom.client.models import ontology_from_models
from whilom.client.target import Tls
from whilom.domain.errors import Reason, WhilomError

__all__ = [
    "AsyncClient",
    "AsyncListing",
    "AsyncSpace",
    "BlockEdit",
    "Bounds",
    "Change",
    "Client",
    "Listing",
    "Reason",
    "Scope",
    "Space",
    "Tls",
    "UploadOptions",
    "WhilomError",
    "ontology_from_models",
]
