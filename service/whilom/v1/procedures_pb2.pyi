from whilom.v1 import reads_pb2 as _reads_pb2
from whilom.v1 import writes_pb2 as _writes_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Truth(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TRUTH_UNSPECIFIED: _ClassVar[Truth]
    TRUTH_TRUE: _ClassVar[Truth]
    TRUTH_FALSE: _ClassVar[Truth]
    TRUTH_UNKNOWN: _ClassVar[Truth]
TRUTH_UNSPECIFIED: Truth
TRUTH_TRUE: Truth
TRUTH_FALSE: Truth
TRUTH_UNKNOWN: Truth

class Rule(_message.Message):
    __slots__ = ("name", "text", "when", "applies")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    APPLIES_FIELD_NUMBER: _ClassVar[int]
    name: str
    text: str
    when: str
    applies: Truth
    def __init__(self, name: _Optional[str] = ..., text: _Optional[str] = ..., when: _Optional[str] = ..., applies: _Optional[_Union[Truth, str]] = ...) -> None: ...

class SetRuleRequest(_message.Message):
    __slots__ = ("space", "rule", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    rule: Rule
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., rule: _Optional[_Union[Rule, _Mapping]] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class SetRuleResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class ListRulesRequest(_message.Message):
    __slots__ = ("space", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListRulesResponse(_message.Message):
    __slots__ = ("revision", "rules", "next_page_token")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    rules: _containers.RepeatedCompositeFieldContainer[Rule]
    next_page_token: str
    def __init__(self, revision: _Optional[int] = ..., rules: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Procedure(_message.Message):
    __slots__ = ("name", "description", "version", "definition", "skill", "space")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    name: str
    description: str
    version: int
    definition: str
    skill: str
    space: str
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., version: _Optional[int] = ..., definition: _Optional[str] = ..., skill: _Optional[str] = ..., space: _Optional[str] = ...) -> None: ...

class SetProcedureRequest(_message.Message):
    __slots__ = ("space", "definition", "delete", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    DEFINITION_FIELD_NUMBER: _ClassVar[int]
    DELETE_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    definition: str
    delete: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., definition: _Optional[str] = ..., delete: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class SetProcedureResponse(_message.Message):
    __slots__ = ("revision", "name")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    revision: int
    name: str
    def __init__(self, revision: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...

class ListProceduresRequest(_message.Message):
    __slots__ = ("space", "also", "name", "history", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    name: str
    history: bool
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., name: _Optional[str] = ..., history: bool = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListProceduresResponse(_message.Message):
    __slots__ = ("procedures", "next_page_token")
    PROCEDURES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    procedures: _containers.RepeatedCompositeFieldContainer[Procedure]
    next_page_token: str
    def __init__(self, procedures: _Optional[_Iterable[_Union[Procedure, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DraftProcedureRequest(_message.Message):
    __slots__ = ("space", "episode_id", "name")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    space: str
    episode_id: str
    name: str
    def __init__(self, space: _Optional[str] = ..., episode_id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class DraftProcedureResponse(_message.Message):
    __slots__ = ("definition", "unsupported_steps")
    DEFINITION_FIELD_NUMBER: _ClassVar[int]
    UNSUPPORTED_STEPS_FIELD_NUMBER: _ClassVar[int]
    definition: str
    unsupported_steps: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, definition: _Optional[str] = ..., unsupported_steps: _Optional[_Iterable[str]] = ...) -> None: ...

class Run(_message.Message):
    __slots__ = ("procedure", "space", "version", "step", "instruction", "knowledge", "next", "path", "trials")
    PROCEDURE_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    INSTRUCTION_FIELD_NUMBER: _ClassVar[int]
    KNOWLEDGE_FIELD_NUMBER: _ClassVar[int]
    NEXT_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    TRIALS_FIELD_NUMBER: _ClassVar[int]
    procedure: str
    space: str
    version: int
    step: str
    instruction: str
    knowledge: _containers.RepeatedScalarFieldContainer[str]
    next: _containers.RepeatedCompositeFieldContainer[NextStep]
    path: _containers.RepeatedScalarFieldContainer[str]
    trials: _containers.RepeatedCompositeFieldContainer[Trial]
    def __init__(self, procedure: _Optional[str] = ..., space: _Optional[str] = ..., version: _Optional[int] = ..., step: _Optional[str] = ..., instruction: _Optional[str] = ..., knowledge: _Optional[_Iterable[str]] = ..., next: _Optional[_Iterable[_Union[NextStep, _Mapping]]] = ..., path: _Optional[_Iterable[str]] = ..., trials: _Optional[_Iterable[_Union[Trial, _Mapping]]] = ...) -> None: ...

class NextStep(_message.Message):
    __slots__ = ("step", "instruction", "when", "possible")
    STEP_FIELD_NUMBER: _ClassVar[int]
    INSTRUCTION_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    step: str
    instruction: str
    when: str
    possible: Truth
    def __init__(self, step: _Optional[str] = ..., instruction: _Optional[str] = ..., when: _Optional[str] = ..., possible: _Optional[_Union[Truth, str]] = ...) -> None: ...

class Trial(_message.Message):
    __slots__ = ("action", "situations", "worked", "failed")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    SITUATIONS_FIELD_NUMBER: _ClassVar[int]
    WORKED_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    action: str
    situations: _containers.RepeatedScalarFieldContainer[str]
    worked: int
    failed: int
    def __init__(self, action: _Optional[str] = ..., situations: _Optional[_Iterable[str]] = ..., worked: _Optional[int] = ..., failed: _Optional[int] = ...) -> None: ...

class GetRunRequest(_message.Message):
    __slots__ = ("space", "also", "thread")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    thread: str
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., thread: _Optional[str] = ...) -> None: ...

class GetRunResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: Run
    def __init__(self, run: _Optional[_Union[Run, _Mapping]] = ...) -> None: ...

class AdvanceRunRequest(_message.Message):
    __slots__ = ("space", "also", "thread", "start", "step", "stop", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    STOP_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    thread: str
    start: str
    step: str
    stop: bool
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., thread: _Optional[str] = ..., start: _Optional[str] = ..., step: _Optional[str] = ..., stop: bool = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class AdvanceRunResponse(_message.Message):
    __slots__ = ("revision", "run")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    RUN_FIELD_NUMBER: _ClassVar[int]
    revision: int
    run: Run
    def __init__(self, revision: _Optional[int] = ..., run: _Optional[_Union[Run, _Mapping]] = ...) -> None: ...

class RecordOutcomeRequest(_message.Message):
    __slots__ = ("space", "also", "procedure", "step", "action", "worked", "situation", "lesson", "request_id", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    PROCEDURE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    WORKED_FIELD_NUMBER: _ClassVar[int]
    SITUATION_FIELD_NUMBER: _ClassVar[int]
    LESSON_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    procedure: str
    step: str
    action: str
    worked: bool
    situation: str
    lesson: str
    request_id: str
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., procedure: _Optional[str] = ..., step: _Optional[str] = ..., action: _Optional[str] = ..., worked: bool = ..., situation: _Optional[str] = ..., lesson: _Optional[str] = ..., request_id: _Optional[str] = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class RecordOutcomeResponse(_message.Message):
    __slots__ = ("revision", "id", "proposal_id")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    PROPOSAL_ID_FIELD_NUMBER: _ClassVar[int]
    revision: int
    id: str
    proposal_id: str
    def __init__(self, revision: _Optional[int] = ..., id: _Optional[str] = ..., proposal_id: _Optional[str] = ...) -> None: ...

class Proposal(_message.Message):
    __slots__ = ("id", "space", "procedure", "step", "lesson")
    ID_FIELD_NUMBER: _ClassVar[int]
    SPACE_FIELD_NUMBER: _ClassVar[int]
    PROCEDURE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    LESSON_FIELD_NUMBER: _ClassVar[int]
    id: str
    space: str
    procedure: str
    step: str
    lesson: str
    def __init__(self, id: _Optional[str] = ..., space: _Optional[str] = ..., procedure: _Optional[str] = ..., step: _Optional[str] = ..., lesson: _Optional[str] = ...) -> None: ...

class ListProposalsRequest(_message.Message):
    __slots__ = ("space", "also", "page_size", "page_token")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    page_size: int
    page_token: str
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListProposalsResponse(_message.Message):
    __slots__ = ("proposals", "next_page_token")
    PROPOSALS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    proposals: _containers.RepeatedCompositeFieldContainer[Proposal]
    next_page_token: str
    def __init__(self, proposals: _Optional[_Iterable[_Union[Proposal, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class DecideProposalRequest(_message.Message):
    __slots__ = ("space", "also", "id", "accept", "change")
    SPACE_FIELD_NUMBER: _ClassVar[int]
    ALSO_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ACCEPT_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    space: str
    also: _containers.RepeatedCompositeFieldContainer[_reads_pb2.OtherSpace]
    id: str
    accept: bool
    change: _writes_pb2.Change
    def __init__(self, space: _Optional[str] = ..., also: _Optional[_Iterable[_Union[_reads_pb2.OtherSpace, _Mapping]]] = ..., id: _Optional[str] = ..., accept: bool = ..., change: _Optional[_Union[_writes_pb2.Change, _Mapping]] = ...) -> None: ...

class DecideProposalResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...
