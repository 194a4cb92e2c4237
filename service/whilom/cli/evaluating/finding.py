"""Turns the paths of a command line into sets of labelled questions."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from whilom.cli.files import Problems, read_lines
from whilom.domain.errors import WhilomError, invalid
from whilom.tools.evaluation.longmemeval import read_haystacks
from whilom.tools.evaluation.sets import QUESTIONS, Folder, LabelledSet, Question, QuestionLine


def find_sets(paths: Sequence[Path], encoding: str, problems: Problems) -> Iterator[LabelledSet]:
    """Paths and question files are checked at once, before anything slow is loaded. Haystacks are read as needed."""
    files, folders = list[Path](), dict[Path, Path]()
    for path in paths:
        if path.is_file() and path.name != QUESTIONS:
            files.append(path)
        else:
            folders |= {each.resolve(): each for each in _folders(path.parent if path.is_file() else path)}
    read = [_folder(each, problems) for each in folders.values()]
    return chain(read, *(_haystacks(each, encoding, problems) for each in dict.fromkeys(files)))


def _folders(path: Path) -> list[Path]:
    if not path.is_dir():
        raise invalid(f"{path}: there is no such folder or file; check the path")
    found = [path] if (path / QUESTIONS).exists() else sorted(each.parent for each in path.rglob(QUESTIONS))
    if not found:
        raise invalid(f"{path}: there is no {QUESTIONS} in or under it; write one, with a question on each line")
    return found


def _folder(path: Path, problems: Problems) -> Folder:
    questions = [Question(place, given) for place, given in read_lines(path / QUESTIONS, QuestionLine, problems)]
    return Folder(path.resolve().name, questions, path)


def _haystacks(path: Path, encoding: str, problems: Problems) -> Iterator[LabelledSet]:
    try:
        with path.open("rb") as stream:
            for found in read_haystacks(str(path), stream, encoding):
                if isinstance(found, WhilomError):
                    problems.add(path, found)
                else:
                    yield found
    except OSError as error:
        problems.add(path, f"cannot read it ({error.strerror}); check its permissions")
