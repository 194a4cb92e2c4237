"""Renders the chart, and checks what comes out."""

import json
from pathlib import Path
from typing import Any

import yaml

from checks.cluster import api_server
from checks.tools import require, run

Manifest = dict[str, Any]

CHART = Path("helm/whilom")
RULES = CHART / "files/alerts.yaml"
_LEAST, _MOST = CHART / "ci/least-values.yaml", CHART / "ci/most-values.yaml"
_NO_KEY = "auth.adminKeySecret.name="
_REFUSALS = {
    _NO_KEY: "any pod could read and erase",
    "neo4j.uri=": "set neo4j.uri",
    "neo4j.uri=neo4j://me:secret@host": "pattern",
    "neo4j.passwordSecret.name=": "set neo4j.passwordSecret.name",
    "image.repository=": "set image.repository",
    "auth.jwt.issuer=https://issuer.example": "auth.jwt.audience",
    "tls.clientCaSecret.name=callers": "needs tls.secretName",
    "env.WHILOM_ALLOW_UNAUTHENTICATED=true": "set twice",
    "api.replica=3": "replica",
}
_OTHER_LOGINS = (
    "auth.allowUnauthenticated=true",
    "auth.jwt.issuer=https://issuer.example,auth.jwt.audience=whilom",
    "tls.secretName=tls,tls.clientCaSecret.name=callers",
)


def helm() -> None:
    for values in (_LEAST, _MOST):
        run("helm", "lint", "--strict", CHART, "--values", values)
    for change, refusal in _REFUSALS.items():
        run("helm", "template", CHART, "--values", _LEAST, "--set", change, refusal=refusal)
    for change in _OTHER_LOGINS:
        run("helm", "template", CHART, "--values", _LEAST, "--set", f"{_NO_KEY},{change}")
    manifests = _rendered(_MOST)
    (rule,) = _of_kind(manifests, "PrometheusRule")
    require(rule["spec"] == yaml.safe_load(RULES.read_text()), "the PrometheusRule is not the rule file")
    for deployment in _of_kind(manifests, "Deployment"):
        _check_pod(deployment["spec"]["template"], manifests)


def kubernetes() -> None:
    """The Prometheus Operator's two kinds are left out, since their definitions are not at hand."""
    with api_server() as kubectl:
        create = (*kubectl, "create", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-")
        for values in (_LEAST, _MOST):
            native = [each for each in _rendered(values) if "coreos.com" not in each["apiVersion"]]
            run(*create, given=yaml.safe_dump_all(native))
        # The server must be able to say no.
        whole = json.dumps(_of_kind(native, "Deployment")[0])
        run(*create, given=whole.replace("livenessProbe", "livelinessProbe"), refusal="unknown field")
        run(*create, given=whole.replace('"ALL"', '"CHOWN"'), refusal="PodSecurity")


def _check_pod(pod: Manifest, manifests: list[Manifest]) -> None:
    """What no schema knows: names that must agree between objects, and values as Whilom reads them."""
    labels, (container,) = pod["metadata"]["labels"], pod["spec"]["containers"]
    env = {each["name"]: each.get("value") for each in container["env"]}
    ports = {each["name"]: str(each["containerPort"]) for each in container["ports"]}
    is_api = env["WHILOM_ROLE"] == "api"
    expected = {
        "WHILOM_MAX_REQUEST_BYTES": "33554432",
        "WHILOM_LLM_OPTIONS": '{"temperature":0}',
        "WHILOM_RECALL_FLOOR": "0",
        "WHILOM_MONITOR_LISTEN": f"0.0.0.0:{ports['monitor']}",
        **({"WHILOM_LISTEN": f"0.0.0.0:{ports['grpc']}"} if is_api else {}),
    }
    require(expected.items() <= env.items(), f"a pod should have {expected}, and has {env}")
    require(("WHILOM_ADMIN_KEY" in env) == is_api, "the API, and only the API, needs the admin key")
    grace = pod["spec"]["terminationGracePeriodSeconds"]
    require(grace > int(env["WHILOM_DRAIN_SECONDS"]) + 5, "a pod would be killed while it drains")
    for service in _of_kind(manifests, "Service"):
        require((service["spec"]["selector"].items() <= labels.items()) == is_api, "a Service selects the wrong pods")
    (monitor,) = _of_kind(manifests, "PodMonitor")
    is_selected = monitor["spec"]["selector"]["matchLabels"].items() <= labels.items()
    require(is_selected and monitor["spec"]["podMetricsEndpoints"][0]["port"] in ports, "a pod is not scraped")


def _rendered(values: Path) -> list[Manifest]:
    return [each for each in yaml.safe_load_all(run("helm", "template", "memory", CHART, "--values", values)) if each]


def _of_kind(manifests: list[Manifest], kind: str) -> list[Manifest]:
    found = [each for each in manifests if each["kind"] == kind]
    require(found, f"the chart renders no {kind}")
    return found
