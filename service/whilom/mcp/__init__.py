"""A Model Context Protocol server over the client. Every call goes to the service with its caller's own token."""
