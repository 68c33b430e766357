"""The formats that LibreOffice turns into ones that are read here."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from summaries.core.errors import InputError
from workers.readers.containers import COMPOUND_FILE
from workers.readers.progress import report

_SIGNATURES = (COMPOUND_FILE, b"PK\x03\x04", b"{\\rtf", b"<")  # programs name all of these .doc
# Each part can be installed alone. By the ending that it writes: its name, and its kind of OpenDocument.
_PARTS = {
    ".docx": ("Writer", "text"),
    ".xlsx": ("Calc", "spreadsheet"),
    ".pptx": ("Impress", "presentation"),
}
_BLANK = """<?xml version="1.0"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.2"
office:mimetype="application/vnd.oasis.opendocument.{0}"><office:body><office:{0}/></office:body>
</office:document>"""
_ON_MACOS = "/Applications/LibreOffice.app/Contents/MacOS"
# It would otherwise fetch the pictures and the data that a document links to.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item>
<item oor:path="/org.openoffice.Office.Writer/Content/Update">
<prop oor:name="Link"><value>2</value></prop></item>
<item oor:path="/org.openoffice.Office.Calc/Content/Update">
<prop oor:name="Link"><value>1</value></prop></item>
</oor:items>"""


def find_libreoffice() -> str | None:
    return shutil.which("soffice", path=os.pathsep.join([os.environ.get("PATH", ""), _ON_MACOS]))


@contextmanager
def converted(path: Path, ending: str, target: str) -> Iterator[Path]:
    """A temporary copy of the file, in the format of the ending `target`."""
    with path.open("rb") as file:
        if (
            not file.read(64).lstrip(b"\xef\xbb\xbf \r\n").startswith(_SIGNATURES)
        ):  # it would read any bytes as text
            raise InputError(f"The file is damaged, or is not of the kind {ending}.")
    program = find_libreoffice()
    if not program:
        raise InputError(
            f"Reading {ending} files needs LibreOffice, which is not installed. Save the file as {target}, "
            "or install it: `sudo apt install libreoffice` on Debian or Ubuntu, "
            "`brew install --cask libreoffice` on macOS."
        )
    report("Converting with LibreOffice")
    with TemporaryDirectory() as scratch:
        source, profile = Path(scratch, f"file{ending}"), Path(scratch, "profile")
        shutil.copyfile(path, source)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
        if not (result := _convert(program, profile, source, target)):
            raise InputError(_explain_failure(program, profile, ending, target))
        yield result


def _convert(program: str, profile: Path, source: Path, target: str) -> Path | None:
    options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", target[1:]]
    subprocess.run(
        [program, *options, "--outdir", source.parent, source], capture_output=True, stdin=subprocess.DEVNULL
    )
    return result if (result := source.with_suffix(target)).exists() else None


def _explain_failure(program: str, profile: Path, ending: str, target: str) -> str:
    """LibreOffice says the same of a damaged file and of a missing part, so a sound file is tried."""
    part, kind = _PARTS.get(target, _PARTS[".docx"])
    (blank := profile.with_name(f"blank.fod{kind[0]}")).write_text(_BLANK.format(kind), "utf-8")
    if _convert(program, profile, blank, target):
        return "LibreOffice could not open the file. It may be damaged or password-protected."
    return (
        f"Reading {ending} files needs LibreOffice {part}, which is not installed or does not start. "
        f"Save the file as {target}, or install it: `sudo apt install libreoffice-{part.lower()}` "
        "on Debian or Ubuntu."
    )
