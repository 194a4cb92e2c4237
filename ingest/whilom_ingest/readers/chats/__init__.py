"""Chat exports: Slack, WhatsApp, ChatGPT and chat-completion messages."""

from whilom_ingest.readers.chats.chatgpt import CHATGPT_EXTRAS
from whilom_ingest.readers.chats.completions import conversation, named_episode
from whilom_ingest.readers.chats.json_files import read_json
from whilom_ingest.readers.chats.slack import is_slack, read_slack
from whilom_ingest.readers.chats.whatsapp import is_whatsapp, read_whatsapp

__all__ = [
    "CHATGPT_EXTRAS",
    "conversation",
    "is_slack",
    "is_whatsapp",
    "named_episode",
    "read_json",
    "read_slack",
    "read_whatsapp",
]
