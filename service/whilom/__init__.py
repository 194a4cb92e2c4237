"""Whilom, a temporal knowledge service. The public Python interface is `whilom.client`."""
