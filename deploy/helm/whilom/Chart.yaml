apiVersion: v2
name: whilom
description: A temporal knowledge service over gRPC. It needs a Neo4j, which this chart does not install.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
