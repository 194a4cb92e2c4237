"""The commands that keep rules and procedures, and decide on proposals."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Also, Intent, Remote, other_spaces, with_flag_groups
from whilom.cli.output import print_done, print_each, print_json, report
from whilom.domain.errors import Reason, WhilomError, invalid, quoted

app = typer.Typer()
rules = typer.Typer(help="Keep standing rules, which a context gives when they apply.", no_args_is_help=True)
procedures = typer.Typer(help="Keep the procedures that agents follow.", no_args_is_help=True)
proposals = typer.Typer(help="Decide on the lessons that runs have brought.", no_args_is_help=True)
for _name, _group in (("rules", rules), ("procedures", procedures), ("proposals", proposals)):
    app.add_typer(_group, name=_name)


@rules.command("set")
@with_flag_groups
def set_rule(
    name: str,
    text: str,
    intent: Intent,
    remote: Remote,
    when: Annotated[
        list[str] | None, Option(metavar="CONDITION", help="Words, or a pattern, which may be repeated.")
    ] = None,
) -> None:
    """Keep a rule.

    Example: whilom rules set nuts "Offer nothing with nuts." --when 'allergic_to(?who, nuts)'
    """
    if not text.strip():
        raise invalid("the rule has no text; to delete one, use `whilom rules delete`")
    condition = when if when and len(when) > 1 else "".join(when or ())
    with remote.open() as space:
        print_done(remote, intent, space.set_rule(name, text, when=condition, **intent.change()), "Kept the rule")


@rules.command("list")
@with_flag_groups
def list_rules(remote: Remote) -> None:
    """List the rules, and whether each applies now."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        print_each(remote.json, space.rules(), memory.rule, "the space keeps no rule")


@rules.command("delete")
@with_flag_groups
def delete_rule(name: str, intent: Intent, remote: Remote) -> None:
    """Delete a rule."""
    with remote.open() as space:
        print_done(remote, intent, space.set_rule(name, "", **intent.change()), "Deleted the rule")


@procedures.command("set")
@with_flag_groups
def set_procedure(file: Annotated[Path, Argument(help="YAML or JSON, or -.")], intent: Intent, remote: Remote) -> None:
    """Keep a procedure, in place of any of its name."""
    from whilom.cli.files import read_text

    with remote.open() as space:
        try:
            response = space.set_procedure(read_text(file), **intent.change())
        except WhilomError as error:
            raise error.at(str(file)) if error.reason is Reason.INVALID_INPUT else error from None
    print_done(remote, intent, response, f"Kept the procedure {response.name}")


@procedures.command("list")
@with_flag_groups
def list_procedures(remote: Remote, also: Also = None) -> None:
    """List the procedures."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        print_each(remote.json, space.procedures(also=other_spaces(also)), memory.procedure, "there is no procedure")


@procedures.command("get")
@with_flag_groups
def get_procedure(
    name: str,
    remote: Remote,
    skill: Annotated[bool, Option("--skill", help="As a SKILL.md.")] = False,
    history: Annotated[bool, Option("--history", help="Every version, the latest first.")] = False,
) -> None:
    """Print a procedure as YAML."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        found = list(space.procedures(name, history=history))
    if not found:
        raise WhilomError(
            Reason.MEMO_NOT_FOUND, f"there is no procedure {quoted(name)}; `whilom procedures list` shows them"
        )
    for each in found:
        if remote.json:
            print_json(each)
        else:
            print(f"--- # version {each.version}\n" * history + memory.lines(each.skill if skill else each.definition))


@procedures.command("delete")
@with_flag_groups
def delete_procedure(name: str, intent: Intent, remote: Remote) -> None:
    """Delete a procedure. Runs that follow it go on."""
    with remote.open() as space:
        print_done(remote, intent, space.delete_procedure(name, **intent.change()), "Deleted the procedure")


@procedures.command()
@with_flag_groups
def draft(
    episode_id: Annotated[str, Argument(help="A document that has been ingested.")],
    remote: Remote,
    name: Annotated[str, Option(help="Default: the model's choice.")] = "",
) -> None:
    """Have the LLM draw a procedure from a document, and print it. Read it, and then keep it with `set`."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        response = space.draft_procedure(episode_id, name=name)
    if remote.json:
        print_json(response)
    else:
        print(memory.lines(response.definition))
    if response.unsupported_steps:
        report(f"the document may not bear out these steps: {', '.join(response.unsupported_steps)}")


@proposals.command("list")
@with_flag_groups
def list_proposals(remote: Remote, also: Also = None) -> None:
    """List the undecided proposals for the space's procedures. --also names where outcomes were recorded."""
    from whilom.tools.wording import memory

    with remote.open() as space:
        print_each(remote.json, space.proposals(also=other_spaces(also)), memory.proposal, "no proposal waits")


@proposals.command()
@with_flag_groups
def accept(id_: Annotated[str, Argument(metavar="ID")], intent: Intent, remote: Remote, also: Also = None) -> None:
    """Add the lesson to its step, as a new version of the procedure."""
    with remote.open() as space:
        print_done(
            remote, intent, space.decide(id_, accept=True, also=other_spaces(also), **intent.change()), "Accepted"
        )


@proposals.command()
@with_flag_groups
def reject(id_: Annotated[str, Argument(metavar="ID")], intent: Intent, remote: Remote, also: Also = None) -> None:
    """List it no more."""
    with remote.open() as space:
        print_done(
            remote, intent, space.decide(id_, accept=False, also=other_spaces(also), **intent.change()), "Rejected"
        )
