import json

TEA = b"name: tea\r\nsteps:\r\n- {id: boil, do: Boil water.}\r\n- {id: pour, do: Pour it., when: lives_in(Mira, Oslo)}"


def test_blocks_context_and_feedback(whilom, file):
    assert "does not exist yet" in whilom("context").err
    assert (
        "user (version 1; 10 of 50 characters)\n    Likes tea."
        in whilom("blocks", "set", "user", "Likes tea.", "--limit", 50).out
    )
    assert "give the version" in whilom("blocks", "set", "user", "Other.").err
    whilom("blocks", "append", "user", "Keeps \x1b[2J bees.", "--expires", "2h")
    whilom("blocks", "replace", "user", "tea", "cocoa")
    archived = whilom("blocks", "page-out", "user", "Likes cocoa.").err.split()[-1]
    assert f"paged in from {archived}: Likes cocoa." in whilom("blocks", "page-in", "user", archived).out
    assert whilom("feedback", "pin", archived).out.startswith("Noted. Revision r")
    assert "helped 0, wrong 0, pinned" in whilom("recall", "cocoa", "--floor", 0).out
    shown = whilom("context").out + whilom("blocks", "list").out
    assert ("# Core memory\n- user: Keeps" in shown, "\x1b" in shown, "expires 2" in shown) == (True, False, True)
    assert "is no context part" in whilom("context", "--without", "core").err
    whilom("blocks", "delete", "user")
    assert len(whilom("blocks", "history", "user", "--json").rows) == 4


def test_procedures_runs_and_packs(whilom, file, new_name):
    assert "Kept the procedure tea" in whilom("procedures", "set", file(TEA, name="tea.yaml")).out
    assert "bad.yaml: steps" in whilom("procedures", "set", file(b"name: x", name="bad.yaml")).err
    whilom("assert", file({"predicate": "lives_in", "roles": {"person": "Mira", "place": "Ghent"}}))
    whilom("rules", "set", "near", "Say hello.", "--when", "lives_in(?p, Ghent)", "--when", "not likes(?p, tea)")
    assert whilom("rules", "list").out.endswith(": true\n")
    assert "not possible: pour, if lives_in(Mira, Oslo) (false)" in whilom("runs", "start", "t", "tea").out
    assert whilom("runs", "next", "t", "pour").status == 1
    whilom("runs", "outcome", "tea", "boil", "Use a pan.", "--failed", "--lesson", "Use a kettle.")
    assert "worked 0, failed 1: Use a pan." in whilom("runs", "show", "t").out
    whilom("proposals", "accept", whilom("proposals", "list").out.split()[0])
    assert whilom("procedures", "get", "tea", "--skill").out.startswith("---\nname: tea\n")
    assert "Use a kettle." in whilom("procedures", "get", "tea").out

    pack, other = whilom("packs", "export").out, new_name()
    assert list(json.loads(pack)) == ["format", "version", "entities", "facts", "outcomes", "rules", "procedures"]
    loaded = whilom("packs", "load", file(pack.encode("utf-16"), name="pack.json"), space=other).out
    assert loaded == "Loaded. Facts: 2 added, 0 removed. Revision r1.\n"
    assert "2 removed" in whilom("packs", "undo", "r1", space=other).out
    assert "no hierarchy" in whilom("unfold").err
    assert "consolidates  forgets in 9 days" in whilom("spaces", "set", "--consolidate", "--fade-days", 9).out
