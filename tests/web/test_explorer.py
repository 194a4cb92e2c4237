import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from support.credentials import ADMIN_KEY
from support.scripted_model import error, three_words
from support.shapes import claim, eventually, lives, names
from whilom.client import Client

QUESTION = "Where does the person that Noor reports to live?"
HOSTILE = '<script>alert(1)</script><img src=x onerror=alert(2)>"]&#'


@pytest.fixture
def memory(model, services, name):
    return services.with_model(model).space(name)


@pytest.fixture
def story(memory):
    """Ines's move is heard of late, in r2."""
    memory.assert_claims(
        [
            claim("reports_to", person="Noor", manager="Ines", valid_from="2019", said_at="2019"),
            lives("Porto", person="Ines", valid_from="2018", said_at="2019"),
            claim("based_in", organisation="Halden", place="Ghent", valid_from="2000", said_at="2019"),
            claim("lent", lender="Ines", borrower="Bo", witness="Ada", values={"amount": "40 EUR"}, said_at="2019"),
        ]
    )
    memory.assert_claims([lives("Ghent", person="Ines", valid_from="2022", said_at="2024")])
    return memory


def test_a_question_lights_its_path_and_both_sliders_redraw_it(story, explore):
    explorer = explore()
    page = explorer.open("explore")

    def lit_ends_in(place):
        eventually(lambda: explorer.drawn('node.lit[kind="entity"]') == sorted(["Noor", "Ines", place]))

    page.get_by_label("Question").fill(QUESTION)
    page.keyboard.press("Enter")
    lit_ends_in("Ghent")
    assert explorer.drawn("edge.lit") == ["manager", "person", "person", "place"]
    assert {"lender", "borrower", "witness", "amount"} <= set(explorer.drawn("edge"))

    page.get_by_role("slider", name="As known at").press("ArrowLeft")
    lit_ends_in("Porto")
    page.get_by_role("slider", name="As known at").press("End")
    lit_ends_in("Ghent")
    true_at = page.get_by_role("slider", name="True at")
    while true_at.get_attribute("aria-valuetext") >= "2022":
        true_at.press("ArrowLeft")
    lit_ends_in("Porto")
    page.reload()
    lit_ends_in("Porto")
    expect(page.get_by_label("Question")).to_have_value(QUESTION)

    page.get_by_label("True at, typed").fill("2023")
    page.keyboard.press("Enter")
    lit_ends_in("Ghent")
    page.get_by_label("Second clock").select_option("said")
    page.get_by_label("As told by, typed").fill("2023")
    page.keyboard.press("Enter")
    lit_ends_in("Porto")
    assert page.url.endswith("valid=2023&said=2023")


def test_an_entity_expands_by_a_click_or_a_key_and_back_undoes_it(story, explore):
    explorer = explore()
    page = explorer.open("explore", around="Noor", depth="1")
    eventually(lambda: explorer.drawn('node[kind="entity"]') == ["Ines", "Noor"])
    explorer.click_node("Ines")
    eventually(lambda: "Ghent" in explorer.drawn("node"))
    page.get_by_role("button", name="Expand Ghent").press("Enter")
    eventually(lambda: "Halden" in explorer.drawn("node"))
    explorer.click_node("based in")
    expect(page.locator(".picked")).to_contain_text("Halden based in Ghent.")
    page.go_back()
    eventually(lambda: "Halden" not in explorer.drawn("node"))


def test_a_fact_about_a_fact_is_joined_to_it(memory, explore):
    memory.assert_claims([lives("Ghent", "c1"), claim("doubts", person="Mira", about={"claim": "c1"})])
    explorer = explore()
    explorer.open("explore")
    eventually(lambda: explorer.drawn("node") == ["Ghent", "Mira", "doubts", "lives in"])
    assert "about" in explorer.drawn("edge")


def test_an_entitys_page_shows_a_late_correction_on_both_clocks(story, explore):
    page = explore().open("entity", about="Ines", valid="2020-06")
    bars = page.get_by_role("region", name="Facts over time").locator(".bar")
    expect(bars).to_have_count(4)
    expect(page.locator(".bar.absent")).to_have_text(re.compile("^Ghent"))
    before, after = (page.get_by_role("region", name="On both clocks").locator(".row").nth(n) for n in (1, 2))
    expect(before.locator(".bar")).to_have_text(["Portosince 2018"])
    expect(after.locator(".bar")).to_have_text(["Porto2018 to 2021", "Ghentsince 2022"])
    whole, porto, ghent = (bar.bounding_box() for row in (before, after) for bar in row.locator(".bar").all())
    assert (whole["x"], whole["y"] < porto["y"] == ghent["y"]) == (porto["x"], True)
    assert porto["x"] + porto["width"] == pytest.approx(ghent["x"], abs=1)
    before.locator(".bar").press("Enter")
    expect(page.locator(".sheet")).to_contain_text(re.compile(r"since r1 .* until r2"))


def test_why_marks_the_quote_in_its_source(memory, explore):
    memory.add_episodes(
        [{"id": "m1", "speaker": "Ines", "text": "Good day. Ines lives in Porto. Bye."}], already_read=True
    )
    memory.assert_claims([{**lives("Porto", person="Ines"), "episode": "m1"}])
    page = explore().open("explore", q="Where does Ines live?")
    page.get_by_role("link", name="Why?").click()
    expect(page.locator("mark")).to_have_text("Ines lives in Porto.")
    expect(page.locator("blockquote")).to_have_text("Good day. Ines lives in Porto. Bye.")


def test_the_log_leads_to_a_diff_of_any_two_revisions(story, explore):
    page = explore().open("log")
    expect(page.locator("tbody a")).to_have_text(["r2", "r1"])
    page.get_by_role("link", name="r2").click()
    expect(page.locator(".changes .removed")).to_contain_text(["Ines lives in Porto. since 2018"])
    expect(page.locator(".changes .added")).to_contain_text(["Porto. 2018 to 2021", "Ghent. since 2022"])
    page.get_by_label("From").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".changes .added")).to_have_count(5)


def test_a_hierarchy_unfolds_by_keyboard(memory, explore):
    parts = [("Hull", "Boat"), ("Rig", "Boat"), ("Mast", "Rig")]
    memory.assert_claims(claim("part_of", part=part, whole=whole) for part, whole in parts)
    page = explore().open("hierarchy")
    expect(page.locator(".tree .title")).to_have_text(["Hull", "Rig"])
    page.locator("summary", has_text="Rig").press("Enter")
    expect(page.locator(".tree .title")).to_have_text(["Hull", "Rig", "Mast"])
    page.locator("details").get_by_role("link", name="Link to this").click()
    expect(page.locator(".tree .title")).to_have_text(["Mast"])


def test_a_conflict_is_settled_only_after_its_preview_and_can_be_undone(memory, explore):
    period = {"valid_from": "2020", "valid_to": "2021"}
    memory.assert_claims([lives("Porto", said_at="2022", **period), lives("Ghent", said_at="2023", **period)])
    explorer = explore()
    page = explorer.open("conflicts")
    keep = page.locator(".source", has_text="Porto").get_by_role("button")

    def places():
        return [names(each)[1] for each in memory.facts(all_time=True)]

    keep.press("Enter")
    expect(page.get_by_role("dialog").locator(".added")).to_contain_text("Mira lives in Porto.")
    expect(page.get_by_role("dialog").locator(".removed")).to_contain_text("Mira lives in Ghent.")
    assert places() == ["Ghent"]
    memory.assert_claims([claim("likes", person="Bo", thing="tea", valid_from="2030")])
    explorer.expected_statuses = {409}
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("alert")).to_contain_text("a new preview")
    assert places() == ["Ghent", "tea"]
    expect(page.get_by_role("button", name="Confirm")).to_be_enabled()
    page.get_by_label("Reason").fill("HR says so")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No claims disagree")).to_be_visible()
    expect(page.get_by_role("status")).to_be_focused()
    assert places() == ["Porto", "tea"]
    assert [(each.actor, each.reason) for each in memory.log()][-1] == ("explorer", "HR says so")
    page.get_by_role("button", name="Undo").click()
    expect(keep).to_be_visible()
    assert places() == ["Ghent", "tea"]
    for about, shown in [("Bo", page.get_by_text("No claims disagree")), ("Mira", keep)]:
        page.get_by_label("Entity").fill(about)
        page.keyboard.press("Enter")
        expect(shown).to_be_visible()


def test_duplicates_are_merged_after_a_preview(memory, explore):
    memory.assert_claims(
        claim("works_at", person=who, employer=at) for who, at in [("Bo", "Halden"), ("Ada", "Halden Ltd")]
    )
    page = explore().open("duplicates")
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_role("dialog")).to_contain_text("remove 1 fact and add 1")
    removed, added = page.get_by_role("dialog").locator(".roles").all_inner_texts()
    assert removed != added
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("No two entities look alike")).to_be_visible()
    assert len({each.participants[1].entity_id for each in memory.facts()}) == 1


def test_the_queue_shows_a_failure_and_retries_it(memory, model, explore):
    model.always(error(400, "the model is unwell"))
    memory.remember("Mira keeps bees.", id="m1")
    memory.wait()
    page = explore().open("queue", state="failed")
    expect(page.locator("tbody tr")).to_contain_text([re.compile("failed.*m1.*400")])
    model.script = three_words
    page.get_by_role("button", name="Retry", exact=True).click()
    expect(page.get_by_role("link", name="1 done")).to_be_visible()
    assert [each.text for each in memory.facts()] == ["Mira keeps bees."]


def test_stored_markup_stays_text_in_every_view(services, model, name, explore):
    memory = services.with_model(model).space(space := name + HOSTILE)
    told = {"id": HOSTILE, "thread": HOSTILE, "speaker": HOSTILE, "title": HOSTILE, "text": f"Mira keeps {HOSTILE}."}
    memory.add_episodes([told], actor=HOSTILE, reason=HOSTILE)
    memory.wait()
    period = {"valid_from": "2020", "valid_to": "2021", "person": HOSTILE}
    rivals = [lives(place, **period) for place in ("Porto", "Ghent")]
    memory.assert_claims([*rivals, claim("part_of", part=f"{HOSTILE} Ltd", whole="Boat", values={"note": HOSTILE})])
    (fact,) = memory.facts(predicate="keeps")
    explorer = explore()
    explorer.space = space
    views = {"explore": {"q": f"Mira {HOSTILE}"}, "entity": {"about": "Mira"}, "fact": {"id": fact.id}}
    for view in (*views, "log", "diff", "hierarchy", "conflicts", "duplicates", "queue", "spaces"):
        page = explorer.open(view, **views.get(view, {}))
        expect(page).to_have_title(f"{view.title()} · {space} · Whilom")
        expect(page.locator("main .loaded").first).to_contain_text(HOSTILE)
        expect(page.locator("main :is(script, img)")).to_have_count(0)


def test_every_view_of_an_empty_space_says_so(memory, explore):
    memory.update()
    explorer = explore()
    expect(explorer.open("entity").locator(".empty h3")).to_have_text("This link leads to no view")
    page = explorer.open("entity", about="Mira")
    expect(page.locator(".empty h3")).to_have_text("No facts")
    for view, words in {
        "Explore": "no facts yet",
        "Hierarchy": "nothing to unfold",
        "Log": "log is empty",
        "Conflicts": "No claims disagree",
        "Duplicates": "No two entities",
        "Queue": "No jobs",
    }.items():
        page.get_by_role("link", name=view, exact=True).press("Enter")
        expect(page.locator(".empty h3")).to_contain_text(words)
        expect(page.locator("main")).to_be_focused()


def test_a_hub_is_drawn_in_part_and_its_page_is_paged(memory, explore):
    memory.assert_claims(claim("works_at", person=f"Clerk{n}", employer="Halden") for n in range(150))
    explorer = explore()
    page = explorer.open("explore")
    expect(page.get_by_text("These are the nearest")).to_be_visible()
    assert 0 < len(eventually(lambda: explorer.drawn('node[kind="fact"]'))) < 30
    page.get_by_role("link", name="Halden", exact=True).click()
    section = page.get_by_role("region", name="Facts over time")
    expect(section.locator(".bar")).to_have_count(60)
    section.get_by_role("button", name="Show more").click()
    expect(section.locator(".bar")).to_have_count(120)


def test_the_theme_is_the_systems_until_it_is_chosen(story, explore):
    page = explore(color_scheme="dark").open("explore")

    def brightness():
        script = """() => [getComputedStyle(document.body).backgroundColor,
          document.querySelector(".canvas")?._cyreg?.cy.$("node[kind='fact']").style("background-color")]"""
        return [each and int(re.search(r"\d+", each)[0]) > 128 for each in page.evaluate(script)]

    eventually(lambda: brightness() == [False, False])
    page.get_by_role("button", name="Light theme").click()
    eventually(lambda: brightness() == [True, True])
    page.reload()
    eventually(lambda: brightness() == [True, True])


def test_it_asks_for_a_token_and_has_only_that_tokens_grants(services, name, explore):
    services.start(admin_key=ADMIN_KEY, role="api")
    with Client(services.address, token=ADMIN_KEY) as admin:
        admin.space(name).assert_claims([lives("Ghent")])
        reader = admin.create_key("reader", [f"read:{name}"]).token
    explorer = explore(ADMIN_KEY)
    explorer.expected_statuses = {401, 403}
    page = explorer.open("explore")
    for token, shown in (("wrong", page.get_by_role("alert")), (reader, page.get_by_text("Mira lives in Ghent."))):
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        expect(shown).to_be_visible()
    page.get_by_role("link", name="Log").click()
    expect(page.get_by_role("alert")).to_contain_text("lacks the grant")
    page.get_by_role("button", name="Sign out").click()
    page.goto(explorer.site.link(space=name))
    page.get_by_role("link", name="Log").click()
    expect(page.locator("tbody a")).to_have_text(["r1"])
    assert explorer.site.ticket not in page.url


def test_whilom_ui_serves_it_and_another_site_can_neither_call_nor_frame_it(story, services, name, browser, tmp_path):
    command = [sys.executable, "-m", "whilom", "ui", "--address", services.address, "--space", name]
    stranger = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=stranger.serve_forever, args=(0.01,), daemon=True).start()
    attack = """async ([url, space]) => {
      const sent = { method: "POST", body: JSON.stringify({ space }) };
      const untyped = { mode: "no-cors", body: new Blob([sent.body]) };
      const ways = [{ mode: "no-cors" }, untyped, { headers: { "content-type": "application/json" } }];
      await Promise.allSettled(ways.map((way) => fetch(url, { ...sent, ...way })));
    }"""
    with (
        subprocess.Popen([*command, "--listen", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True) as process,
        browser.new_context() as context,
        stranger,
    ):
        try:
            link, page = process.stdout.readline().split()[-1], context.new_page()
            page.goto(link)
            expect(page.get_by_text("Ines lives in Ghent.")).to_be_visible()
            (tmp_path / "index.html").write_text(f'<iframe src="{link}"></iframe>')
            with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
                page.goto(f"http://127.0.0.1:{stranger.server_port}")
            page.evaluate(attack, [f"{link.partition('#')[0]}whilom.v1.WhilomService/DeleteSpace", name])
        finally:
            process.terminate()
            stranger.shutdown()
    assert (process.returncode, len(list(story.facts()))) == (0, 4)
