"""What later entries of a Slack channel say about its earlier messages."""

from dataclasses import dataclass, field

from whilom_ingest.readers.chats.values import Fields, as_object, first_text, unix_time

CHANGES = ("message_changed", "message_deleted", "message_replied")


@dataclass(frozen=True, slots=True)
class History:
    """Each is by the `ts` of the message."""

    parents: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    edits: dict[str, tuple[str, Fields]] = field(default_factory=dict)
    """The time of the last edit, and the message as that left it."""

    def note(self, entry: Fields) -> None:
        if parent := first_text(entry, "thread_ts") or first_text(as_object(entry.get("message")), "thread_ts"):
            self.parents.add(parent)
        if entry.get("subtype") == "message_deleted":
            self.deleted.add(subject_of(entry))
        elif entry.get("subtype") == "message_changed":
            ts, time = subject_of(entry), unix_time(entry.get("ts"))
            if ts not in self.edits or self.edits[ts][0] <= time:
                self.edits[ts] = time, _changed(entry) | {"ts": ts}

    def latest(self, message: Fields) -> Fields:
        time, changed = self.edits.get(first_text(message, "ts"), ("", {}))
        if not changed or time < edit_time(message):
            return message
        # The old blocks would spell the old text, and the user of an edit may be whoever made it.
        return {**message, "blocks": None, **changed, "user": message.get("user"), "subtype": message.get("subtype")}


def edit_time(message: Fields) -> str:
    return unix_time(as_object(message.get("edited")).get("ts"))


def subject_of(entry: Fields) -> str:
    """The `ts` of the message that an entry changes. Exports and the events API each have their own names for it."""
    return (
        first_text(entry, "original_ts")
        or first_text(as_object(entry.get("message")), "ts")
        or first_text(_before(entry), "ts")
        or first_text(entry, "deleted_ts", "ts")
    )


def _before(entry: Fields) -> Fields:
    return as_object(entry.get("original") or entry.get("previous") or entry.get("previous_message"))


def _changed(entry: Fields) -> dict[str, object]:
    before = _before(entry)
    after = as_object(entry.get("message")) or {**entry, "subtype": None}
    changed = {**before, "blocks": None, **after} if "text" in after else {**before, **after}
    # Slack also logs a change when it adds a preview to a link.
    if changed.get("text") != before.get("text") and not after.get("edited"):
        changed["edited"] = {"ts": entry.get("ts")}
    return changed
