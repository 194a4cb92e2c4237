"""The gRPC service: its settings, its wiring, and handlers that only translate."""
