"""Writes workbooks as people keep them into the folder given. fixtures/excel/ holds one run's output."""

import datetime as dt
import sys
from pathlib import Path

import openpyxl
from openpyxl.chart import BarChart

folder = Path(sys.argv[1])


def sheet(book, title, rows, top=1, left=1):
    made = book.create_sheet(title)
    for row, cells in enumerate(rows, top):
        for column, cell in enumerate(cells, left):
            if cell is not None:
                made.cell(row, column, cell)
    return made


def workbook():
    book = openpyxl.Workbook()
    book.remove(book.active)
    return book


book = workbook()
rows = [[f"shop {row % 3}", row * row + 1, row / 4] for row in range(8)]
report = sheet(book, "Sales", [["shop", "units", "price"], *rows, ["Total", 148, 7], [], ["Source: the tills, as of last May."]], top=3, left=2)
report["A1"] = "Sales by shop"
report.merge_cells("A1:D1")
sheet(book, "Empty", [])
book.create_chartsheet("Chart").add_chart(BarChart())
sheet(book, "Lists", [["secret"], [1]]).sheet_state = "hidden"
book.save(folder / "report.xlsx")

book = workbook()
sheet(book, "Train", [["a", "b"], [1, 2]])
sheet(book, "1", [["a", "b"], [3, 4], [], [5, 6]])
sheet(book, "Bare", [[7.5, 8], [9, 10]])
book.save(folder / "sheets.xlsx")

columns = {
    "day": [dt.date(2024, 4, 7), dt.date(1904, 2, 1), dt.date(1970, 1, 1)],
    "moment": [dt.datetime(2024, 1, 1, 0, 2, 45), dt.datetime(2024, 1, 2), None],
    "clock": [dt.time(13, 30), dt.time(0), None],
    "span": [dt.timedelta(days=60, hours=12), dt.timedelta(minutes=-30), dt.timedelta(days=59, hours=12)],
    "flag": [True, False, None],
    "ratio": [0.12, "#DIV/0!", "#N/A"],
    "zip": [1234, 99999, None],
    "region": [" North ", None, "_x000D_South"],
    "mixed": [dt.date(2024, 4, 7), "2024-04-08", None],
    "formula": ["=1+1", 2, 3],
}
for name, epoch in {"1900": openpyxl.utils.datetime.WINDOWS_EPOCH, "1904": openpyxl.utils.datetime.MAC_EPOCH}.items():
    book = workbook()
    book.epoch = epoch
    cells = sheet(book, "Cells", [list(columns), *zip(*columns.values())])
    cells["F2"].number_format = "0%"
    cells["G2"].number_format = cells["G3"].number_format = "00000"
    cells.merge_cells("H2:H3")
    book.save(folder / f"cells-{name}.xlsx")
