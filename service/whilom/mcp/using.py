"""The tools of an agent that uses its memory. Each docstring is what the model is told."""

from datetime import timedelta
from itertools import islice
from typing import Annotated, Any, Literal

from pydantic import Field

from whilom.client import Reason, WhilomError
from whilom.domain.errors import invalid
from whilom.mcp import compact
from whilom.mcp.memory import Memory
from whilom.tools.wording import memory as worded

Thread = Annotated[str, Field(description="The conversation's id. Keep one for a whole conversation.")]
Which = Annotated[str, Field(description='Only for a result that said "in SPACE".')]
_Time = Annotated[str, Field(description="ISO 8601 of any precision, such as 2024-05. Default: now.")]
_Count = Annotated[int, Field(ge=0, lt=2**31)]


class Using:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def remember(
        self,
        text: str,
        thread: Thread = "",
        role: Annotated[
            Literal["user", "assistant", "tool"], Field(description='Who said it, and so whom "I" means.')
        ] = "user",
        speaker: str = "",
        time: _Time = "",
    ) -> str:
        """Store something that was said or found out, in its own words. Facts are read from it in the background."""
        reply = self._memory.own.remember(text, thread=thread, role=role, speaker=speaker, time=time)
        return f"Stored as episode {reply.receipts[0].id}."

    def recall(self, question: str, limit: Annotated[int, Field(ge=1, le=50)] = 5, valid_at: _Time = "") -> str:
        """Find the facts and episodes that answer a question. "What is this all about?" gives an overview."""
        reply = self._memory.reading(
            lambda space, also: space.recall(question, limit=limit, valid_at=valid_at, also=also)
        )
        return compact.recalled(reply, self._memory.name) if reply else "Nothing is remembered yet."

    def match(
        self,
        patterns: Annotated[list[str], Field(description="Such as works_at(?who, Halden) and lives_in(?who, ?city).")],
        where: Annotated[list[str] | None, Field(description="Conditions, such as ?amount > 100 EUR.")] = None,
        select: Annotated[list[str] | None, Field(description="Columns, such as ?city or count(?who).")] = None,
        during: Annotated[str, Field(description="A..B, with either side optional. Default: now.")] = "",
    ) -> str:
        """Answer an exact question by joining fact patterns on their variables: lists, counts and sums."""
        query = {"patterns": patterns, "where": where, "select": select}
        reply = self._memory.reading(lambda space, also: space.match(query, during=during, also=also))
        return compact.rows(reply) if reply else "Nothing is remembered yet."

    def unfold(
        self,
        node: Annotated[str, Field(description="An id or a name from the level above. Default: the top.")] = "",
        space: Annotated[str, Field(description="Default: the first of your spaces that has it.")] = "",
        skip: _Count = 0,
    ) -> str:
        """Browse knowledge from the top down, one level at a time: by topic, or by the parts of something."""
        hints = []
        for name in [space] if space else self._memory.beside(""):
            try:
                reply = self._memory.one(name).unfold(node)
            except WhilomError as error:
                if error.reason not in (Reason.SPACE_NOT_FOUND, Reason.ENTITY_NOT_FOUND, Reason.MEMO_NOT_FOUND):
                    raise
                hints.append(f"{name}: {error}")
            else:
                if not reply.hint:
                    return f"In {name}:\n{compact.level(reply, skip)}"
                hints.append(f"{name}: {reply.hint}")
        raise invalid(". ".join(hints))

    def history(
        self, about: Annotated[str, Field(description="A name.")], predicate: str = "", space: Which = ""
    ) -> str:
        """Show all that was ever believed about someone or something, with when each held."""
        found = self._memory.one(space).history(about=about, predicate=predicate)
        return compact.versions(list(islice(found, compact.MOST_LINES + 1)))

    def context(
        self,
        question: Annotated[str, Field(description="Default: the thread's latest turn.")] = "",
        thread: Thread = "",
        budget: Annotated[_Count, Field(description="The most tokens.")] = 800,
    ) -> str:
        """Get what to know before you reply: core memory, rules, the step at hand, the user, and what is relevant."""
        reply = self._memory.across(
            lambda also: self._memory.own.context(question, thread=thread, budget=budget, also=also)
        )
        if reply.text or question or thread:
            return reply.text or "Nothing that is remembered bears on this."
        return "There is no core memory or rule. Give a question or a thread, to get what bears on it."

    def core_blocks(
        self,
        action: Literal["read", "set", "append", "replace", "page_out", "page_in", "delete"] = "read",
        name: str = "",
        text: Annotated[
            str, Field(description="For page_out, the part to archive, or all; for page_in, an episode's id.")
        ] = "",
        old_text: Annotated[str, Field(description="For replace: text that the block has exactly once.")] = "",
        version: Annotated[
            _Count | None, Field(description="For set over other text: the version that you read.")
        ] = None,
        thread: Annotated[str, Field(description="Makes it a working note, which only this conversation sees.")] = "",
        expires_in_hours: Annotated[float, Field(ge=0, le=1e6)] = 0,
    ) -> str:
        """Read or edit core memory: small named texts that every context starts with. Page out what no longer fits."""
        if action == "read" and (text or old_text):
            raise invalid("a read takes no text; give the action set, append or replace")
        if action == "read":
            return self._blocks(name, thread)
        edits: dict[str, Any] = {
            "set": {"text": text},
            "replace": {"replace": (old_text, text)},
            "delete": {action: True},
        }
        edit = edits.get(action, {action: text})
        expires = timedelta(hours=expires_in_hours) or None
        reply = self._memory.own.edit_block(name, thread=thread, expected_version=version, expires=expires, **edit)
        archived = f"\nArchived as episode {reply.episode_id}." if reply.episode_id else ""
        return compact.block(reply.block) + archived if reply.HasField("block") else "Deleted."

    def next_step(
        self,
        thread: Thread,
        step: Annotated[str, Field(description="The step to go to.")] = "",
        start: Annotated[str, Field(description="The name of a procedure to begin.")] = "",
        stop: bool = False,
    ) -> str:
        """Follow a procedure. With only a thread, it shows the step at hand, or else the procedures that there are."""
        memory = self._memory
        if step or start or stop:
            moved = memory.across(lambda also: memory.own.advance(thread, step, start=start, stop=stop, also=also))
            return compact.run(moved.run) if moved.HasField("run") else "Stopped."
        if (reply := memory.across(lambda also: memory.own.get_run(thread, also=also))).HasField("run"):
            return compact.run(reply.run)
        known = memory.reading(lambda space, also: list(space.procedures(also=also))) or []
        return "\n".join(["No procedure is under way. These can be started:", *map(worded.procedure, known)])

    def record_outcome(
        self,
        thread: Thread,
        action: Annotated[str, Field(description="What you did, with nothing in it about this person.")],
        worked: bool,
        situation: Annotated[str, Field(description="What it answered, in general words.")] = "",
        lesson: Annotated[str, Field(description="What the step should say from now on. Someone will review it.")] = "",
    ) -> str:
        """Say how something went at the step at hand, so that other conversations are offered what worked."""
        memory, shared = self._memory, self._memory.lessons or self._memory.name
        if not (at := memory.across(lambda also: memory.own.get_run(thread, also=also))).HasField("run"):
            raise invalid("the thread follows no procedure; start one with next_step")
        reply = memory.one(shared).record_outcome(
            at.run.procedure,
            at.run.step,
            action,
            worked=worked,
            situation=situation,
            lesson=lesson,
            also=[at.run.space] if at.run.space != shared else [],
        )
        return "Recorded, and the lesson is proposed." if reply.proposal_id else "Recorded."

    def feedback(
        self,
        ids: Annotated[list[str], Field(description="Of facts or episodes, as recall gives them.")],
        verdict: Literal["helped", "wrong", "pin", "unpin"],
        space: Which = "",
    ) -> str:
        """Say that results helped or were wrong, which moves them in recall; or pin them, so that they never fade."""
        self._memory.one(space).feedback(ids, verdict)
        return "Noted."

    def _blocks(self, name: str, thread: str) -> str:
        try:
            return (
                "\n".join(map(compact.block, self._memory.own.blocks(name, thread=thread))) or "There is no such block."
            )
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise
            return "There is no block yet."
