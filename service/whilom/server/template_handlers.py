"""The RPCs for templates."""

from dataclasses import replace

from whilom.domain.access import Right, Spaces
from whilom.domain.chain import SpaceSettings
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.spaces import Space
from whilom.domain.templates import INHERITED_SETTINGS, SetUp
from whilom.domain.writes import Written
from whilom.graph import spaces, templates
from whilom.graph.database import Database
from whilom.ledger import inheritance
from whilom.ledger.configuration import require_valid
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.server.calls import caller, log_deed
from whilom.server.operation_handlers import count_expiring
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import templates_pb2 as pb
from whilom.wire.inputs import ontology_message


class TemplateHandlers:
    def __init__(self, database: Database, ledger: Ledger, requests: Requests) -> None:
        self._database, self._ledger, self._requests = database, ledger, requests

    def set_template(self, request: pb.SetTemplateRequest) -> pb.SetTemplateResponse:
        if not request.HasField("template"):
            raise invalid("the request holds no template; set `template`")
        given, prefix = request.template, self._prefix(request.template.prefix)
        settings = SpaceSettings().model_copy(
            update={field.name: value for field, value in given.ListFields() if field.name in INHERITED_SETTINGS}
        )
        require_valid(settings)
        template = SetUp(settings=settings, ontology=self._requests.ontology(given.ontology))
        # A fault found later would refuse every new space's first write.
        template.ontology.require_no_misspelt_role()
        template.ontology.over_starter()
        previous = self._database.write(lambda tx: templates.set_template(tx, prefix, template))
        log_deed("A template was set")
        replaced = _message(prefix, previous) if previous else None
        return pb.SetTemplateResponse(template=_message(prefix, template), previous=replaced)

    def list_templates(self, request: pb.ListTemplatesRequest) -> pb.ListTemplatesResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        starts = [each.name for each in caller.get().reach(Right.ADMIN) if each.is_prefix]
        found = self._database.read(lambda tx: templates.list_templates(tx, starts, page.after, size + 1))
        token = page.next_token(found[size][0] if len(found) > size else None)
        return pb.ListTemplatesResponse(templates=(_message(*each) for each in found[:size]), next_page_token=token)

    def delete_template(self, request: pb.DeleteTemplateRequest) -> pb.DeleteTemplateResponse:
        prefix = self._prefix(request.prefix)
        if not self._database.write(lambda tx: templates.delete_template(tx, prefix)):
            raise _not_found(prefix)
        log_deed("A template was deleted")
        return pb.DeleteTemplateResponse()

    def apply_templates(self, request: pb.ApplyTemplatesRequest) -> pb.ApplyTemplatesResponse:
        if request.change.HasField("expected_revision"):
            raise invalid("many spaces have no one revision to expect; leave `expected_revision` out")
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        prefix = self._prefix(request.prefix)
        if not self._database.read(lambda tx: templates.any_reaches(tx, prefix)):
            raise _not_found(prefix)
        among = [Spaces(prefix, is_prefix=True)]
        found = self._database.read(lambda tx: spaces.list_spaces(tx, page.after, size + 1, among))
        changes = [self._apply(request, space) for space in found[:size]]
        token = page.next_token(found[size - 1].name if len(found) > size else None)
        return pb.ApplyTemplatesResponse(changes=(each for each in changes if each.fields), next_page_token=token)

    def _apply(self, request: pb.ApplyTemplatesRequest, space: Space) -> pb.TemplateChange:
        done = pb.TemplateChange(space=space.name, frozen=space.settings.frozen)
        write = self._requests.write(request, space.name)

        def change(revision: Revision) -> Written:
            template = templates.template_of(revision.tx, revision.space)
            done.fields[:] = inheritance.inherit(revision, template) if template else ()
            done.expiring = count_expiring(revision) if done.fields else 0
            return Written()

        try:
            # Of a frozen space, a dry run tells what it misses.
            write = replace(write, dry_run=write.dry_run or done.frozen)
            self._ledger.write(write, inheritance.ACTION, change, if_frozen=done.frozen)
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise error.at(quoted(space.name)) from None
        return done

    def _prefix(self, text: str) -> str:
        self._requests.space(Spaces(text, is_prefix=True).example)
        return text


def _not_found(prefix: str) -> WhilomError:
    message = f"no template has the prefix {quoted(prefix)}; `whilom templates list` shows them"
    return WhilomError(Reason.TEMPLATE_NOT_FOUND, message)


def _message(prefix: str, template: SetUp) -> pb.Template:
    settings = template.settings.model_dump(include=set(INHERITED_SETTINGS))
    return pb.Template(prefix=prefix, ontology=ontology_message(template.ontology), **settings)
