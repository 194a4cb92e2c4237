"""An agent's memory as the messages that replies hold."""

import json

from whilom.agent.blocks import Shown
from whilom.agent.hierarchy.unfolding import Node
from whilom.agent.procedures.conditions import Truth
from whilom.agent.procedures.lessons import Proposed
from whilom.agent.procedures.library import Found
from whilom.agent.procedures.runs import Position
from whilom.agent.procedures.writing import as_skill, as_yaml
from whilom.domain.procedures import Rule
from whilom.server import replies
from whilom.v1 import blocks_pb2, knowledge_pb2, procedures_pb2


def block(source: Shown) -> blocks_pb2.Block:
    own = source.block
    return blocks_pb2.Block(
        id=own.id,
        **own.model_dump(exclude={"expires"}),
        expire_time=replies.timestamp(own.expires) if own.expires else None,
        version=source.version,
        update_time=replies.timestamp(source.written),
        pages=(blocks_pb2.BlockPage(episode_id=each.episode, text=each.text) for each in source.pages),
    )


def node(source: Node, space: str) -> knowledge_pb2.Node:
    return knowledge_pb2.Node(
        id=source.id,
        layer=f"LAYER_{'ENTITY' if source.layer is None else source.layer.name}",
        title=source.title,
        text=source.text,
        source_ids=source.sources,
        size=source.size,
        notes=map(replies.fact, source.notes),
        time=source.time,
        space=space,
    )


def rule(source: Rule, truth: Truth) -> procedures_pb2.Rule:
    when = source.when if isinstance(source.when, str | None) else json.dumps(source.when, ensure_ascii=False)
    return procedures_pb2.Rule(name=source.name, text=source.text, when=when, applies=f"TRUTH_{truth.name}")


def procedure(source: Found) -> procedures_pb2.Procedure:
    own = source.procedure
    return procedures_pb2.Procedure(
        name=own.name,
        description=own.description,
        version=source.version,
        definition=as_yaml(own),
        skill=as_skill(own),
        space=source.space,
    )


def proposal(source: Proposed) -> procedures_pb2.Proposal:
    return procedures_pb2.Proposal(id=source.proposal.key, space=source.space, **source.proposal.model_dump())


def run(source: Position | None) -> procedures_pb2.Run | None:
    if not source:
        return None
    return procedures_pb2.Run(
        procedure=source.found.procedure.name,
        space=source.found.space,
        version=source.found.version,
        step=source.step.id,
        instruction=source.step.do,
        knowledge=source.knowledge,
        next=(
            procedures_pb2.NextStep(
                step=e.step.id, instruction=e.step.do, when=e.when, possible=f"TRUTH_{e.truth.name}"
            )
            for e in source.options
        ),
        path=source.path,
        trials=(
            procedures_pb2.Trial(action=e.action, situations=e.situations, worked=e.worked, failed=e.failed)
            for e in source.trials
        ),
    )
