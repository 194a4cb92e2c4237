"""A naive model of a space, and a state machine that holds the service to it."""
