# docker build -f deploy/Dockerfile -t whilom .
FROM python:3.12-slim
COPY pyproject.toml README.md LICENSE /source/
COPY service /source/service
COPY ingest /source/ingest
RUN pip install --no-cache-dir /source \
    && rm -r /source \
    && useradd --create-home whilom \
    && install -d -o whilom /var/lib/whilom
USER whilom
# Inside a container only the published port is reachable, so publish it on loopback: there is no login.
ENV WHILOM_DATA=/var/lib/whilom/data WHILOM_CACHE=/var/lib/whilom/cache WHILOM_LISTEN=0.0.0.0:7420
VOLUME /var/lib/whilom
EXPOSE 7420
HEALTHCHECK --start-period=5m CMD ["whilom", "status"]
CMD ["whilom", "serve"]
