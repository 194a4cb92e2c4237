"""Alters one part of a valid request. It goes by the descriptors, so it reaches any field that is added."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress

from google.protobuf.descriptor import FieldDescriptor

from fuzz import nasty

_BY_NAME = {
    ("_at", "time", "_by", "valid_from", "valid_to", "ends", "during"): (*nasty.TIMES, *nasty.REVISIONS[:4]),
    ("known_at",): nasty.REVISIONS,
    ("zone",): nasty.ZONES,
    ("where", "select", "order_by"): nasty.EXPRESSIONS,
    ("encoding",): ("utf-16", "utf-7", "punycode", "idna", "unicode_escape", "undefined", "rot13", "cp037"),
    ("type",): ("pdf", "docx", "xlsx", "eml", "mbox", "csv", "json", "zip", "html", "vtt", "number", "date"),
}


class Alterer:
    def __init__(self, chance, known):
        """`known` are real ids and names, which mean something else in each field."""
        self.chance, self._known = chance, known

    def message(self, message):
        if message.DESCRIPTOR.full_name == "google.protobuf.Struct":
            return self._struct(message)
        fields, present = list(message.DESCRIPTOR.fields), [field for field, _ in message.ListFields()]
        # Most of the code is behind the fields that hold something, and none is behind a space that is not there.
        choices = [*fields, *(f for f in present if f.name != "space" for _ in range(6 if f.message_type else 3))]
        if not choices:
            return None
        field = self.chance.choice(choices)
        held = getattr(message, field.name)
        if self.chance.random() < 0.04:
            return message.ClearField(field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            return self._map(held, field.message_type.fields_by_name["value"])
        if hasattr(held, "extend"):
            return self._list(held, field)
        if field.message_type:
            return self.message(held)
        return setattr(message, field.name, self._scalar(field, held))

    def json(self, value):
        """A copy that differs in one place."""
        if isinstance(value, dict | list) and value and self.chance.random() < 0.93:
            copy = value.copy()
            place = self.chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            if (roll := self.chance.random()) < 0.1:
                del copy[place]
            elif roll < 0.2 and isinstance(copy, dict):
                copy[self.text(place)] = copy.pop(place)
            elif roll < 0.2:
                copy.append(copy[place])
            else:
                copy[place] = self.json(value[place])
            return copy
        if self.chance.random() < 0.15 or not isinstance(value, str | int):
            return nasty.json_value(self.chance)
        return self.text(value) if isinstance(value, str) else self.chance.choice((*nasty.INTEGERS, 10**30))

    def text(self, like, name=""):
        if like.startswith("{") and self.chance.random() < 0.9:
            with suppress(ValueError):
                return json.dumps(self.json(json.loads(like)))
        fitting = [each for endings, values in _BY_NAME.items() if name.endswith(endings) for each in values]
        if fitting and self.chance.random() < 0.8:
            return self.chance.choice(fitting)
        return self.chance.choice(self._known) if self.chance.random() < 0.2 else nasty.text(self.chance, like)

    def token(self, token):
        content = json.loads(urlsafe_b64decode(token))
        # Its first part ties it to the request.
        return urlsafe_b64encode(json.dumps([content[0], *self._as_list(self.json(content[1:]))]).encode()).decode()

    def _as_list(self, value):
        return value if isinstance(value, list) else [value]

    def _scalar(self, field, held):
        match field.type:
            case FieldDescriptor.TYPE_STRING:
                return self.text(held or "", field.name)
            case FieldDescriptor.TYPE_BYTES:
                return self._bytes(held or b"")
            case FieldDescriptor.TYPE_BOOL:
                return not held
            case FieldDescriptor.TYPE_ENUM:
                return self.chance.choice((*field.enum_type.values_by_number, -1, 99))
            case FieldDescriptor.TYPE_DOUBLE | FieldDescriptor.TYPE_FLOAT:
                return self.chance.choice(nasty.FLOATS)
        bits = 63 if field.type == FieldDescriptor.TYPE_INT64 else 31
        return self.chance.choice([each for each in nasty.INTEGERS if -(2**bits) <= each < 2**bits])

    def _bytes(self, held):
        if held.startswith(b'{\n  "format": "whilom-pack"') and self.chance.random() < 0.8:
            with suppress(ValueError):
                return json.dumps(self.json(json.loads(held))).encode()
        start = self.chance.randint(0, len(held))
        end = self.chance.choice((start, start + 1, start + 8, len(held)))
        piece = self.chance.choice((nasty.text(self.chance).encode(), self.chance.randbytes(end - start), b""))
        return held[:start] + piece + held[end:]

    def _list(self, held, field):
        roll = self.chance.random()
        if held and roll < 0.1:
            held.extend([self.chance.choice(held)] * self.chance.choice((1, 1, 30)))
        elif held and roll < 0.15:
            del held[self.chance.randrange(len(held))]
        elif field.message_type:
            self.message(self.chance.choice(held) if held and roll < 0.95 else held.add())
        elif held and roll < 0.7:
            place = self.chance.randrange(len(held))
            held[place] = self._scalar(field, held[place])
        else:
            held.append(self._scalar(field, None))

    def _map(self, held, value):
        key = self.chance.choice(sorted(held)) if held and self.chance.random() < 0.8 else self.text("")
        if value.message_type:
            self.message(held[key])
        else:
            held[key] = self._scalar(value, held[key])

    def _struct(self, struct):
        key = self.chance.choice(sorted(struct.keys())) if struct and self.chance.random() < 0.8 else self.text("")
        held = struct[key] if key in struct else None  # noqa: SIM401  A Struct has no `get`.
        if self.chance.random() < 0.05:
            struct.fields[key].Clear()
        else:
            struct[key] = self.json(held if isinstance(held, str) else None)
