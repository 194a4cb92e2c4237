from whilom.v1 import access_pb2 as _access_pb2
from whilom.v1 import ask_pb2 as _ask_pb2
from whilom.v1 import audit_pb2 as _audit_pb2
from whilom.v1 import blocks_pb2 as _blocks_pb2
from whilom.v1 import changes_pb2 as _changes_pb2
from whilom.v1 import context_pb2 as _context_pb2
from whilom.v1 import curation_pb2 as _curation_pb2
from whilom.v1 import extraction_pb2 as _extraction_pb2
from whilom.v1 import feedback_pb2 as _feedback_pb2
from whilom.v1 import files_pb2 as _files_pb2
from whilom.v1 import hierarchy_pb2 as _hierarchy_pb2
from whilom.v1 import match_pb2 as _match_pb2
from whilom.v1 import operations_pb2 as _operations_pb2
from whilom.v1 import packs_pb2 as _packs_pb2
from whilom.v1 import procedures_pb2 as _procedures_pb2
from whilom.v1 import reads_pb2 as _reads_pb2
from whilom.v1 import templates_pb2 as _templates_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor
