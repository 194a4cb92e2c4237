# docker build -f deploy/Dockerfile -t whilom .
FROM python:3.12-slim AS build

WORKDIR /source

COPY pyproject.toml README.md LICENSE ./
COPY service service
COPY ingest ingest
COPY protos protos

RUN python -m venv /opt/whilom/venv \
	&& /opt/whilom/venv/bin/pip install --no-cache-dir .

# `--neo4j` adds the jars for Whilom's own Neo4j. They are GPL-3.0, so an image has them only if you ask.
ARG PREFETCH=--no-neo4j
ARG WHILOM_EMBEDDER_MODEL=""

RUN WHILOM_CACHE=/opt/whilom/cache /opt/whilom/venv/bin/whilom prefetch "$PREFETCH"

FROM python:3.12-slim

RUN groupadd --gid 10001 whilom \
	&& useradd --no-log-init --uid 10001 --gid 10001 --home-dir /var/lib/whilom whilom \
	&& install -d -o whilom -g whilom -m 0700 /var/lib/whilom

# It stays root's, so the service cannot change its own code or models.
COPY --from=build /opt/whilom /opt/whilom

ARG WHILOM_EMBEDDER_MODEL=""

# This is not loopback, so the service refuses to start until it has authentication.
ENV HF_HUB_OFFLINE=1 \
	PATH=/opt/whilom/venv/bin:$PATH \
	WHILOM_CACHE=/opt/whilom/cache \
	WHILOM_DATA=/var/lib/whilom/data \
	WHILOM_EMBEDDER_MODEL=$WHILOM_EMBEDDER_MODEL \
	WHILOM_LISTEN=0.0.0.0:7420 \
	WHILOM_MONITOR_LISTEN=0.0.0.0:7421

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001

# All that is ever written: the store of Whilom's own Neo4j, and uploads while they are read.
VOLUME ["/var/lib/whilom", "/tmp"]

EXPOSE 7420 7421

HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
	CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 7421); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]

ENTRYPOINT ["whilom"]

CMD ["serve"]
