import pytest

from whilom.domain.inputs import EpisodeInput
from whilom_ingest.redaction import redact, redact_episode

# In pieces, so that no scanner takes this file for a leak.
SECRETS = [
    ("Use {} for S3.", "AKIA" + "ABCDEFGHIJKLMNOP"),
    ("Token {}, thanks", "ghp_" + "a1" * 18),
    ("The key is {}.", "sk-" + "proj-" + "Ab1_" * 10),
    ("Slack: {}", "xoxb" + "-12-34-aBcDeF"),
    ("Authorization: Bearer {}", "a1B2" * 6),
    ("See postgres://mira:{}@db/x", "s3cr!t"),
    ("My password is {}.", "hunter2"),
    ("The password for the wifi is {}", "blue_42"),
    ("password: {}", "swordfish"),
    ('My passphrase is "{}".', "correct horse"),
    ("DB_PASSWORD={}", "abc"),
    ("DB_PASS={}", "abc"),
    ("My PIN is {}.", "4471"),
    ("Card {} expires in May.", "4111 1111 1111 1111"),
    ("Here:\n{}\nBye", "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIB\nAAAA\n-----END RSA PRIVATE KEY-----"),
]


@pytest.mark.parametrize(("around", "secret"), SECRETS)
def test_a_secret_is_masked_and_the_rest_stays(around, secret):
    assert redact(around.format(secret)) == around.format("[secret]")


@pytest.mark.parametrize(
    "text",
    [
        "My password is wrong.",
        "The secret is patience.",
        "Order 4111 1111 1111 1112.",
        "Ping 8.8.8.8.",
        "See the APPLICATION form",
        "The spin is 1200 rpm.",
        "A risk-assessment-for-the-harbour-project",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_sections_still_start_where_they_did():
    text = "password: a-very-long-secret\nPage two"
    masked = redact_episode(EpisodeInput.of({"text": text, "sections": [{"offset": text.index("Page"), "label": "2"}]}))
    assert masked.text[masked.sections[0].offset :] == "Page two"
