"""Reads gettext catalogues as they are written, in `.po` files, so that a language needs no build step."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING

from game.content.errors import ContentError, Fault
from game.content.io.files import MEGABYTE, read_text
from game.content.io.names import printable, quoted
from game.content.io.paths import ASSETS
from game.language.text import ENGLISH, PLACE, Key, Language, use_language

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

LOCALE = ASSETS / "locale"
TEMPLATE = LOCALE / "enfilade.pot"
MAX_CATALOGUE_BYTES = 8 * MEGABYTE
_LANGUAGE_NAME = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}|[a-z]{4}))?(?:[.@].*)?", re.IGNORECASE)
_HEADER_NAME = re.compile(r'^"Language: *([^\\"]*)', re.MULTILINE)


@dataclass
class Translations:
    """The sound entries of one file."""

    sentences: dict[Key, str] = field(default_factory=dict)
    plurals: dict[str, tuple[str, ...]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)


def language_name(typed: str) -> str | None:
    """`pt-br`, `pt_BR` and `pt_BR.UTF-8` are all `pt_BR`."""
    if not (found := _LANGUAGE_NAME.fullmatch(typed.strip())):
        return None
    region = found[2] or ""
    return f"{found[1].lower()}_{region.upper() if len(region) == 2 else region.title()}".rstrip("_")


def language_of(path: Path) -> str:
    """A catalogue's language is in its header, or else its file's name. Raises ContentError."""
    header = _HEADER_NAME.search(read_text(path, MAX_CATALOGUE_BYTES))
    if name := language_name(header[1] if header else "") or language_name(path.name.partition(".")[0]):
        return name
    raise ContentError(Fault(str(path), "", 'it names no language; call the file after one, as in "fr.po"'))


def catalogues_by_language(mods: Iterable[Path] = ()) -> dict[str, list[Path]]:
    """The shipped catalogues and then the mods', so that a mod's entries win. `check` tells of one left out."""
    found: dict[str, list[Path]] = {ENGLISH.name: []} | {path.stem: [path] for path in sorted(LOCALE.glob("*.po"))}
    for path in mods:
        with suppress(ContentError):
            found.setdefault(language_of(path), []).append(path)
    return found


def switch_language(wanted: Iterable[str], mods: Iterable[Path]) -> list[Fault]:
    """Puts the best language for those wanted to use, and gives its catalogues' faults."""
    known = catalogues_by_language(mods)
    name = best_language(wanted, known)
    # A regional catalogue need hold only what differs from its parent.
    files = [path for each in dict.fromkeys([name.partition("_")[0], name]) for path in known.get(each, ())]
    language, faults = load_language(name, files)
    use_language(language)
    return faults


def best_language(wanted: Iterable[str], known: Iterable[str]) -> str:
    """The first of these that there is a catalogue for; `de_AT` makes do with `de`."""
    names = [name for typed in wanted if (name := language_name(typed))]
    tried = (each for name in names for each in (name, name.partition("_")[0]))
    return next(filter(set(known).__contains__, tried), ENGLISH.name)


def load_language(name: str, files: Sequence[Path]) -> tuple[Language, list[Fault]]:
    """What is faulty is left out, and so reads in English."""
    read = [read_catalogue(path) for path in files]
    sentences = {key: sentence for each in read for key, sentence in each.sentences.items()}
    plurals = {key: forms for each in read for key, forms in each.plurals.items()}
    faults = [fault for each in read for fault in each.faults]
    return Language(name, sentences, plurals), faults


def translated_share(language: Language) -> float:
    """Of the game's own sentences, from 0 to 1."""
    if language.name == ENGLISH.name:
        return 1.0
    keys = [_key(message) for message in _parse(TEMPLATE) if message.id]
    return sum(key in language.sentences or key in language.plurals for key in keys) / len(keys)


def read_catalogue(path: Path) -> Translations:
    found = Translations()
    try:
        catalog = _parse(path)
        choices = _plural_choices(catalog, path)
    except ContentError as error:
        return Translations(faults=list(error.faults))
    for message in catalog:
        forms = [message.string or ""] if isinstance(message.id, str) else list(message.string or ())
        if not message.id or message.fuzzy or not any(forms):
            continue
        if cause := _entry_fault(message, [str(form) for form in forms], max(choices) + 1):
            found.faults.append(Fault(str(path), f"line {message.lineno}", cause))
        elif isinstance(message.id, str):
            found.sentences[_key(message)] = str(forms[0])
        else:
            found.plurals[message.id[0]] = tuple(str(forms[choice]) for choice in choices)
    return found


def _parse(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # English needs none of it.

    lines = read_text(path, MAX_CATALOGUE_BYTES).split("\n")
    try:
        # Babel prints a warning, and goes on, unless it may stop.
        return read_po(lines, ignore_obsolete=True, abort_invalid=True)
    except PoFileError as error:
        raise ContentError(
            Fault(str(path), f"line {error.lineno + 1}", f"not a valid entry: {quoted(error.line)}")
        ) from None
    except (ValueError, LookupError) as error:
        raise ContentError(Fault(str(path), "", f"not a valid catalogue: {printable(str(error)[:200])}")) from None


def _plural_choices(catalog: "Catalog", path: Path) -> list[int]:
    """Which form each count below 200 takes. `c2py` accepts nothing but arithmetic on `n`."""
    try:
        choices = list(map(c2py(catalog.plural_expr), range(200)))
        if all(0 <= choice < catalog.num_plurals for choice in choices):
            return choices
    except (ValueError, ArithmeticError, SyntaxError):
        pass
    raise ContentError(Fault(str(path), "Plural-Forms", f"{quoted(catalog.plural_expr)} is not a rule for plurals"))


def _key(message: "Message") -> Key:
    english = message.id if isinstance(message.id, str) else message.id[0]
    return (message.context, english) if message.context else english


def _entry_fault(message: "Message", forms: list[str], plural_forms: int) -> str | None:
    """A translation has the places of its English and no others, but a plural form may leave out the count."""
    plural = not isinstance(message.id, str)
    if plural and (len(forms) < plural_forms or not all(forms[:plural_forms])):
        return f"it needs {plural_forms} plural forms"
    english = [message.id] if isinstance(message.id, str) else message.id
    optional = {"count"} if plural else set()
    places = [set(PLACE.findall(sentence)) for sentence in english]
    needed, allowed = set.intersection(*places) - optional, set.union(*places, optional)
    for form in filter(None, forms):
        given = set(PLACE.findall(form))
        if unknown := given - allowed:
            return f"the English has no place {quoted('{' + min(unknown) + '}')}"
        if missing := needed - given:
            return f"the place {quoted('{' + min(missing) + '}')} is missing"
    return None
