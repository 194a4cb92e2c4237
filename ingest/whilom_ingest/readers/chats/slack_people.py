"""Who is who in a Slack workspace."""

from dataclasses import dataclass, field

from whilom.domain.errors import WhilomError
from whilom.domain.moments import time_zone
from whilom_ingest.readers.chats.values import Fields, as_object, first_text
from whilom_ingest.readers.names import short_id


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    key: str
    zone: str = ""


@dataclass(frozen=True, slots=True)
class Directory:
    """People and the names of channels, each by its id."""

    people: dict[str, Person] = field(default_factory=dict)
    channels: dict[str, str] = field(default_factory=dict)

    def add_user(self, user: Fields) -> None:
        if id_ := first_text(user, "id"):
            self.people[id_] = _person(id_, as_object(user.get("profile")), user)

    def sender(self, message: Fields) -> Person | None:
        user = first_text(message, "user") or first_text(as_object(message.get("comment")), "user")
        if user in self.people:
            return self.people[user]
        bot = first_text(message, "username") or first_text(as_object(message.get("bot_profile")), "name")
        id_ = user or first_text(message, "bot_id") or bot
        return _person(id_, as_object(message.get("user_profile")), {"name": bot}) if id_ else None


def _person(id_: str, profile: Fields, user: Fields) -> Person:
    name = (
        first_text(profile, "real_name")
        or first_text(user, "real_name")
        or first_text(profile, "display_name", "name")
        or first_text(user, "name")
        or ("Slackbot" if id_ == "USLACKBOT" else id_)
    )
    key = first_text(profile, "email").strip().lower() or f"slack:{id_}"
    return Person(short_id(name), short_id(key), _known_zone(first_text(user, "tz")))


def _known_zone(name: str) -> str:
    try:
        time_zone(name)
    except WhilomError:
        return ""
    return name
