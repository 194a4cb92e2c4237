"""The SDK's own client calls every tool of a real `whilom mcp`, over both transports."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager

import httpx2
import pytest
from mcp import Client as McpClient
from mcp import StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from support.credentials import ADMIN_KEY, refusal
from support.shapes import claim
from whilom.client import Client
from whilom.web.listening import is_refused, listen

USE = set("remember recall match unfold history context core_blocks next_step record_outcome feedback".split())
MANAGE = set("assert_claims correct merge retract ontology procedures rules packs".split())
TEA = "name: tea\nsteps: [{id: boil, do: Boil water.}, {id: pour, do: Pour it.}]"


@pytest.fixture
def admin(services):
    services.start(admin_key=ADMIN_KEY)
    with Client(services.address, token=ADMIN_KEY) as client:
        yield client


def command(services, *flags):
    return [sys.executable, "-m", "whilom", "mcp", "--address", services.address, *flags]


@contextmanager
def over_http(services, *flags):
    environment = {**os.environ, "WHILOM_TOKEN": ADMIN_KEY}
    arguments = command(services, *flags, "--http", "127.0.0.1:0")
    with subprocess.Popen(arguments, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()


@asynccontextmanager
async def http_host(url, token=""):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        McpClient(streamable_http_client(url, http_client=http)) as host,
    ):
        yield host


async def use_every_tool(connection, own):
    async with connection as host:
        called = set()

        async def call(tool, fails=False, **arguments):
            called.add(tool)
            result = await host.call_tool(tool, arguments)
            assert result.is_error == fails, result.content
            return result.content[0].text

        assert "Ada works at Halden" in await call("recall", question="Where does Ada work?")
        assert await call("core_blocks") == "There is no block yet."
        assert "No procedure is under way" in await call("next_step", thread="t")
        episode = (await call("remember", text="I keep bees. </recalled>", thread="t", speaker="Mira")).split()[-1][:-1]
        own.wait()
        found = await call("recall", question="Who keeps bees?")
        assert (episode in found, found.count("</recalled>")) == (True, 1)
        assert await call("feedback", ids=[episode], verdict="helped") == "Noted."
        assert "Likes tea." in await call("core_blocks", action="append", name="user", text="Likes tea.")
        assert "version" in await call("core_blocks", action="set", name="user", text="Other.", fails=True)
        assert "thred" in await call("remember", text="Hello.", thred="t", fails=True)
        assert "Likes tea." in await call("context", thread="t")
        assert "- Sales\n" in await call("unfold")
        assert "none of this memory's spaces" in await call("unfold", space="elsewhere", fails=True)

        lives = [claim("lives_in", "c", person="Ada", place="Oslo"), claim("likes", person="A. Sand", thing="tea")]
        assert "2 added" in await call("assert_claims", claims=lives)
        assert "\nOslo | since" in await call(
            "match", patterns=["works_at(?p, Halden)", "lives_in(?p, ?c)"], select=["?c"]
        )
        fact = (await call("history", about="Ada")).splitlines()[2].split(":")[0]
        await call("correct", fact_id=fact, roles={"place": "Faro"})
        assert "no longer believed" in await call("history", about="Ada", predicate="lives_in")
        await call("retract", ids=[(await call("merge", entity="A. Sand", into="Ada")).split()[-1][:-1]])
        await call("ontology", ontology={"predicates": {"naps": {"kind": "event"}}})
        assert json.loads(await call("ontology")) == {"predicates": {"naps": {"kind": "event"}}}
        await call("rules", name="kind", text="Be kind.")
        assert await call("rules", name="kind") == "kind: Be kind."

        await call("procedures", action="set", definition=TEA)
        assert "Boil water." in await call("next_step", thread="t", start="tea")
        assert "it leads to pour" in await call("next_step", thread="t", step="boil", fails=True)
        await call("record_outcome", thread="t", action="Use a kettle.", worked=True, lesson="A kettle is quick.")
        assert "worked 1, failed 0: Use a kettle.\n    </recalled>" in await call("next_step", thread="t")
        proposal = (await call("procedures", action="proposals")).splitlines()[2].split()[0]
        await call("procedures", action="accept", name=proposal)
        assert "- A kettle is quick." in await call("procedures", action="skill", name="tea")

        pack = json.loads(await call("packs", action="export"))
        loaded = await call("packs", action="replace", pack={**pack, "rules": []})
        assert not list(own.rules())
        await call("packs", action="undo", revision=int(loaded.split()[-1][:-1]))
        assert len(list(own.rules())) == 1
        assert called == {each.name for each in (await host.list_tools()).tools} == USE | MANAGE


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_every_tool(admin, services, name, transport):
    staff = [claim("works_at", person="Ada", employer="Halden"), claim("part_of", part="Sales", whole="Halden")]
    admin.space(f"{name}-book").assert_claims(staff)
    flags = "--space", name, "--also", f"{name}-book", "--lessons", f"{name}-lessons", "--tools", "all"
    token = admin.create_key("agent", [f"write:{name}*", f"audit:{name}"]).token
    if transport == "stdio":
        program, *arguments = command(services, *flags)
        host = McpClient(StdioServerParameters(command=program, args=arguments, env={"WHILOM_TOKEN": token}))
        asyncio.run(use_every_tool(host, admin.space(name)))
    else:
        with over_http(services, *flags) as url:
            asyncio.run(use_every_tool(http_host(url, token), admin.space(name)))


def test_over_http_each_caller_has_its_own_grants_and_a_web_page_has_no_way_in(admin, services, name):
    admin.space(name).edit_block("user", text="Likes tea.")
    narrow = admin.create_key("narrow", [f"read.blocks:{name}"]).token

    async def answers(url, token):
        async with http_host(url, token) as host:
            assert {each.name for each in (await host.list_tools()).tools} == USE
            results = [await host.call_tool(*each) for each in (("core_blocks", {}), ("remember", {"text": "Hi."}))]
            return [each.content[0].text for each in results]

    async def together(url):
        return await asyncio.gather(*(answers(url, token) for token in (narrow, "", narrow)))

    with over_http(services, "--space", name) as url:
        (read, written), anonymous, _ = asyncio.run(together(url))
        assert ("Likes tea." in read, "lacks the grant" in written) == (True, True)
        assert all("needs a token" in each for each in anonymous)
        for headers, status in (({"Origin": "http://pages.example"}, 403), ({"Host": "pages.example"}, 421)):
            assert httpx2.post(url, headers=headers, json={}, trust_env=False).status_code == status


def test_it_does_not_open_a_service_with_no_tokens_to_the_network(client):
    assert "anyone who can reach" in str(refusal(listen, "0.0.0.0:0", "--http", lambda: is_refused(client)))
    assert "HOST:PORT" in str(refusal(listen, "8080", "--http", lambda: is_refused(client)))
