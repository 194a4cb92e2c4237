"""What the service, its clients and the HTTP relay must all call by one name."""

from whilom.v1 import service_pb2

SERVICE = service_pb2.DESCRIPTOR.services_by_name["WhilomService"]
BOOKMARK = "whilom-bookmark"
