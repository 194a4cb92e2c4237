"""Runs every check of deploy/, from that folder."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

from checks import chart, tools
from checks.tools import CheckError, require, run


def dockerfile() -> None:
    # Its slow checks would ask a registry about the base image.
    lint = (*tools.TALLY, "lint", "--no-config", "--slow-checks=off", "--fail-level=warning")
    run(*lint, "--context=..", "Dockerfile")
    run(*lint, "-", given="FROM python:latest\n", refusal="DL3007")


def compose() -> None:
    secrets = {"NEO4J_PASSWORD": "password", "WHILOM_ADMIN_KEY": "key"}
    config = ("docker-compose", "--env-file=/dev/null", "--file=compose.yaml", "config", "--format=json")
    services = json.loads(run(*config, env=secrets))["services"].values()
    hosts = {port.get("host_ip") for service in services for port in service.get("ports", ())}
    require(hosts == {"127.0.0.1"}, "Compose publishes a port beyond loopback")
    for name in secrets:
        run(*config, env=secrets | {name: ""}, refusal=f"set {name}")


def alerts() -> None:
    promtool = tools.promtool()
    run(promtool, "check", "rules", chart.RULES)
    run(promtool, "test", "rules", "alerts_test.yaml")


def main() -> None:
    tools.install()
    checks = (chart.kubernetes, alerts, dockerfile, compose, chart.helm)
    with ThreadPoolExecutor(3) as pool:
        outcomes = {check.__name__: pool.submit(check) for check in checks}
    failures = 0
    for name, outcome in outcomes.items():
        try:
            outcome.result()
            print(f"deploy: {name} passed")
        except CheckError as error:
            print(f"deploy: {name} FAILED: {error}")
            failures += 1
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
