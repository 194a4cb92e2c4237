"""The HTTP front end, before a service of the tests."""

import socket

from whilom.web.site import serving


def front_end(address, token=""):
    return serving(socket.create_server(("127.0.0.1", 0)), address, token)
