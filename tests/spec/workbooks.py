"""Writes small workbooks. A cell is a value, or a `Formula` with its saved result."""

import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

import xlsxwriter

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest", "calcext")
)


class Formula(NamedTuple):
    result: object


class Merged(NamedTuple):
    """A cell that covers the one below it too, where None stands."""

    value: object


def write_workbook(path, **sheets):
    (_ods if path.suffix == ".ods" else _xlsx)(path, sheets)
    return path


def _xlsx(path, sheets):
    with xlsxwriter.Workbook(path) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, Formula):
                        sheet.write_formula(down, across, "=A1", None, cell.result)
                    elif isinstance(cell, Merged):
                        sheet.merge_range(down, across, down + 1, across, cell.value)
                    elif cell is not None:
                        sheet.write(down, across, cell)


def _ods(path, sheets):
    tables = {
        title: "".join(f"<table:table-row>{''.join(map(_cell, r))}</table:table-row>" for r in rows)
        for title, rows in sheets.items()
    }
    write_ods_xml(path, tables)


def write_ods_xml(path, tables):
    body = "".join(
        f'<table:table table:name="{t}">{xml}</table:table>' for t, xml in tables.items()
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", _ODS)
        book.writestr("META-INF/manifest.xml", f"<manifest:manifest {_NAMESPACES}/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {_NAMESPACES}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


def _cell(cell, more=""):
    if isinstance(cell, Merged):
        return _cell(cell.value, ' table:number-rows-spanned="2"')
    if isinstance(cell, Formula):
        # As LibreOffice saves a formula that failed.
        error = ' office:string-value="" calcext:value-type="error"' * (str(cell.result)[0] == "#")
        return _cell(cell.result, f' table:formula="of:=[.A1]"{error}')
    if cell is None:
        return "<table:table-cell/>"
    if isinstance(cell, bool):
        sort = f'"boolean" office:boolean-value="{str(cell).lower()}"'
    else:
        sort = '"string"' if isinstance(cell, str) else f'"float" office:value="{cell}"'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(cell).split("\n"))
    return f"<table:table-cell office:value-type={sort}{more}>{lines}</table:table-cell>"
