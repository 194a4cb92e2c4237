"""The messages and stubs of the gRPC API, generated from protos/ by scripts/generate_stubs.py."""
