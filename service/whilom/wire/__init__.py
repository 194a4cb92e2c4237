"""Translates between protobuf messages and plain types, where client and server both need it."""
