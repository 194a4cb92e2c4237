"""Mail: single messages, mailboxes and Outlook's files."""

from whilom_ingest.readers.mail.mbox import is_mbox, read_mbox
from whilom_ingest.readers.mail.single import is_mail, read_eml, read_msg

__all__ = ["is_mail", "is_mbox", "read_eml", "read_mbox", "read_msg"]
