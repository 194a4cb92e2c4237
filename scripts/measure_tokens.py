"""Counts the input tokens that a running service would send for some conversations, live and as a backfill.

    uv run scripts/measure_tokens.py EPISODES.jsonl...

It takes the real prompts from a batch export, so no model is called. The reply's schema is counted too.
"""

import argparse
import json
import uuid
from pathlib import Path
from statistics import mean

from tokenizers import Tokenizer

from whilom.client import Client

LIVE_MESSAGES = 100
TOKENS_AROUND_MESSAGES = 12


def prompts_of(client: Client, requests: list[list[dict]]) -> list[dict]:
    space = client.space(f"tokens-{uuid.uuid4().hex}")
    space.update(batch_backfills=True)
    try:
        for episodes in requests:
            space.add_episodes(episodes, backfill=True)
        space.wait()
        return [json.loads(line)["body"] for line in space.prompts(model="any")]
    finally:
        space.delete()


def count(tokenizer: Tokenizer, body: dict) -> int:
    schema = json.dumps(body["response_format"]["json_schema"]["schema"], separators=(",", ":"))
    texts = [schema, *(message["content"] for message in body["messages"])]
    return TOKENS_AROUND_MESSAGES + sum(len(tokenizer.encode(text).ids) for text in texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tokenizer", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    arguments = parser.parse_args()
    tokenizer = Tokenizer.from_pretrained(arguments.tokenizer)
    chats = [list(map(json.loads, path.read_text(encoding="utf-8").splitlines())) for path in arguments.files]
    with Client() as client:
        singly = [[each] for each in chats[0][:LIVE_MESSAGES]]
        live = [count(tokenizer, body) for body in prompts_of(client, singly)]
        bulk = [count(tokenizer, body) for chat in chats for body in prompts_of(client, [chat])]
    messages = sum(map(len, chats))
    print(f"live: {len(live)} calls for {len(singly)} messages, {mean(live):.0f} tokens each and {max(live)} at most")
    print(f"backfill: {len(bulk)} calls for {messages} messages, {sum(bulk) / messages:.0f} tokens a message")


if __name__ == "__main__":
    main()
