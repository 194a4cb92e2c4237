"""Input at each limit, and past it."""
